import { accessSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { inputError } from "../www/core/core.ts";
import type { Chunks, Source } from "../www/io/source.ts";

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

const BUFFER_BYTES = 1 << 18;

async function* chunksAt(file: string): Chunks {
  const [handle, buffer] = [openSync(file, "r"), new Uint8Array(BUFFER_BYTES)];
  try {
    for (let size = readSync(handle, buffer); size > 0; size = readSync(handle, buffer))
      yield buffer.subarray(0, size);
  } finally {
    closeSync(handle);
  }
}

async function sliceAt(file: string, from: number, to: number): Promise<ArrayBuffer> {
  const [handle, buffer] = [openSync(file, "r"), new Uint8Array(Math.max(0, to - from))];
  try {
    readSync(handle, buffer, { position: from });
    return buffer.buffer;
  } finally {
    closeSync(handle);
  }
}

const STANDARD_INPUT: NamedFile = {
  path: "-",
  name: "stdin",
  size: 0,
  chunks: () => process.stdin,
};

/** Each file gets its base name, or its whole path if two base names are the same or a folder is a partition. */
export function namedFiles(paths: string[]): NamedFile[] {
  if (paths.indexOf("-") !== paths.lastIndexOf("-"))
    throw inputError("", "Standard input can be read only once.", "Give - only once.");
  return paths.map((file) => {
    if (file === "-") return STANDARD_INPUT;
    const clashes = paths.some((other) => other !== file && path.basename(other) === path.basename(file));
    const isPartition = paths.length > 1 && path.basename(path.dirname(file)).includes("=");
    return {
      path: file,
      name: clashes || isPartition ? file : path.basename(file),
      size: sizeOf(file),
      chunks: () => chunksAt(file),
      slice: (from, to) => sliceAt(file, from, to),
    };
  });
}
