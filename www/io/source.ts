// A reader turns a source into text or typed cells, and puts them into a sink.
import { inputError } from "../core/core.ts";
import type { Sink } from "./sink.ts";

export interface Source {
  name: string;
  /** A pipe has size 0, and can be read only once. */
  size: number;
  /** Without a sheet, a workbook is read from the sheet that seems to hold the cases. */
  sheet?: string;
  /** A chunk is valid only until the next one is read. Only a source that has helpers is asked for a range. */
  chunks(from?: number, to?: number): Chunks;
  helpers?: Helpers;
  /** A pipe has no slices. */
  slice?(from: number, to: number): Promise<ArrayBuffer>;
}

export interface SegmentJob {
  plan: Uint8Array;
  from: number;
  to: number;
}

export interface Segment {
  /** These bytes end the line in which the segment starts. The rows follow them. */
  lead: Uint8Array;
  rows: Uint8Array;
}

/** These are other workers, which read segments of a text file. */
export interface Helpers {
  count: number;
  /** A helper that fails gives nothing, and its segment is then read without it. */
  read(helper: number, job: SegmentJob): Promise<Segment | undefined>;
}

export interface Workbook {
  file: string;
  sheets: string[];
  sheet: string;
}

export type Chunks = AsyncIterable<Uint8Array>;

export type Reader = (
  source: Source,
  chunks: Chunks,
  sink: Sink,
  isGzipText?: true,
) => Promise<Workbook | undefined>;

/** Each reader is a script of its own, and a classic worker can reach it only through a global. */
export const readerKey = (format: string): symbol => Symbol.for(`roc-explorer reader ${format}`);

export function registerReader(format: string, reader: Reader): void {
  Reflect.set(globalThis, readerKey(format), reader);
}

/** Chromium collects a waiting reader that nothing else refers to, and its read then never ends. */
const openReaders = new Set<object>();

export function sourceOf(file: File): Source {
  async function* chunks(from?: number, to?: number): Chunks {
    const reader = readerOf((to ? file.slice(from, to) : file).stream());
    openReaders.add(reader);
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    } finally {
      openReaders.delete(reader);
      reader.cancel().catch(() => {});
    }
  }
  return {
    name: file.name,
    size: file.size,
    chunks,
    slice: (from, to) => file.slice(from, to).arrayBuffer(),
  };
}

const BUFFER_BYTES = 1 << 18;
const WHOLE_FILE_BYTES = 1e9;

/** Reads into one buffer where the stream allows it. Fresh memory for each chunk would cost more than parsing it. */
function readerOf(
  stream: ReadableStream<Uint8Array>,
): Pick<ReadableStreamDefaultReader<Uint8Array>, "read" | "cancel"> {
  try {
    const reader = stream.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(BUFFER_BYTES);
    const read = async (): Promise<ReadableStreamReadResult<Uint8Array>> => {
      const next = await reader.read(new Uint8Array(buffer));
      buffer = next.value?.buffer ?? buffer;
      return next;
    };
    return { read, cancel: () => reader.cancel() };
  } catch {
    return stream.getReader();
  }
}

function unreadable({ name }: Source): never {
  const advice = "Check that it is a file, and that it has not been moved or changed. Then open it again.";
  throw inputError(name, "This could not be read.", advice);
}

export async function* chunksOf(source: Source, from?: number, to?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* source.chunks(from, to);
  } catch {
    unreadable(source);
  }
}

export async function* withProgress(source: Source, chunks: Chunks, sink: Sink): Chunks {
  let read = 0;
  for await (const chunk of chunks) {
    yield chunk;
    read += chunk.length;
    sink.onProgress(read / (source.size || read));
  }
}

export async function wholeFile(source: Source, chunks: Chunks): Promise<Uint8Array<ArrayBuffer>> {
  const message = "This file is larger than 1 GB, which is the limit for its format.";
  const check = (size: number): void => {
    if (size > WHOLE_FILE_BYTES)
      throw inputError(source.name, message, "Export only the label and the scores.");
  };
  check(source.size);
  let [whole, size] = [new Uint8Array(source.size), 0];
  for await (const chunk of chunks) {
    check(size + chunk.length);
    // Only a pipe outgrows its stated size.
    if (size + chunk.length > whole.length) {
      const larger = new Uint8Array(Math.min(2 * (size + chunk.length), WHOLE_FILE_BYTES));
      larger.set(whole);
      whole = larger;
    }
    whole.set(chunk, size);
    size += chunk.length;
  }
  return size < whole.length ? whole.slice(0, size) : whole;
}

/** Gives any part of a file. Only a pipe is held in memory. */
export async function slicesOf(
  source: Source,
  chunks: Chunks,
): Promise<{ byteLength: number; slice(from: number, to?: number): ArrayBuffer | Promise<ArrayBuffer> }> {
  const { size, slice } = source;
  if (!slice || size === 0) return (await wholeFile(source, chunks)).buffer;
  return { byteLength: size, slice: (from, to = size) => slice(from, to).catch(() => unreadable(source)) };
}
