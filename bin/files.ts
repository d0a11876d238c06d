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
    fault = isDenied ? "You have no permission to read this file." : "There is no such file.";
  }
  throw inputError(file, fault, "");
}

/** Each file gets its base name, or its whole path if two base names are the same. */
export function namedFiles(paths: string[]): NamedFile[] {
  return paths.map((file) => {
    const clashes = paths.some((other) => other !== file && path.basename(other) === path.basename(file));
    const stream = (): ReadableStream<Uint8Array> =>
      Readable.toWeb(createReadStream(file, { highWaterMark: 1 << 20 })) as ReadableStream<Uint8Array>;
    return { path: file, name: clashes ? file : path.basename(file), size: sizeOf(file), stream };
  });
}
