import { accessSync, constants, createReadStream, statSync } from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { inputError } from "../www/core/core.ts";
import type { Source } from "../www/io/source.ts";

export interface NamedFile extends Source {
  path: string;
}

function sizeOf(file: string): number {
  let fault = "This is a folder, not a file.";
  try {
    accessSync(file, constants.R_OK);
    const status = statSync(file);
    if (!status.isDirectory()) return status.size;
  } catch (error) {
    const isDenied = (error as NodeJS.ErrnoException).code === "EACCES";
    fault = isDenied ? "You do not have permission to read this file." : "There is no such file.";
  }
  throw inputError(file, fault, "");
}

const webStream = (stream: Readable): ReadableStream<Uint8Array> =>
  Readable.toWeb(stream) as ReadableStream<Uint8Array>;

const STANDARD_INPUT: NamedFile = {
  path: "-",
  name: "stdin",
  size: 0,
  stream: () => webStream(process.stdin),
};

/** Each file gets its base name, or its whole path if two base names are the same or a folder is a partition. */
export function namedFiles(paths: string[]): NamedFile[] {
  if (paths.indexOf("-") !== paths.lastIndexOf("-"))
    throw inputError("", "Standard input can be read only once.", "Give - only once.");
  return paths.map((file) => {
    if (file === "-") return STANDARD_INPUT;
    const clashes = paths.some((other) => other !== file && path.basename(other) === path.basename(file));
    const isPartition = paths.length > 1 && path.basename(path.dirname(file)).includes("=");
    const stream = (): ReadableStream<Uint8Array> =>
      webStream(createReadStream(file, { highWaterMark: 1 << 20 }));
    return {
      path: file,
      name: clashes || isPartition ? file : path.basename(file),
      size: sizeOf(file),
      stream,
    };
  });
}
