// A reader turns a source into text or typed cells, and puts them into a sink.
import { type FileInfo, inputError, type Loader } from "../core/core.ts";

export interface Source {
  name: string;
  /** A pipe has size 0, and can be read only once. */
  size: number;
  /** Without a sheet, a workbook is read from the sheet that seems to hold the cases. */
  sheet?: string;
  stream(): ReadableStream<Uint8Array>;
}

export interface Workbook {
  file: string;
  sheets: string[];
  sheet: string;
}

export type Chunks = AsyncIterable<Uint8Array>;

export interface Sink {
  /** Starts or restarts the file. It throws if the stated size is over a limit. */
  begin(info: FileInfo): void;
  push(text: Uint8Array): void;
  pushField: Loader["push_field"];
  pushRows: Loader["push_rows"];
  onProgress(share: number): void;
}

export type Reader = (source: Source, chunks: Chunks, sink: Sink) => Promise<Workbook | undefined>;

/** Each reader is a script of its own, and a classic worker can reach it only through a global. */
export const readerKey = (format: string): symbol => Symbol.for(`roc-explorer reader ${format}`);

export function registerReader(format: string, reader: Reader): void {
  Reflect.set(globalThis, readerKey(format), reader);
}

export function sourceOf(file: File): Source {
  return { name: file.name, size: file.size, stream: () => file.stream() };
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

/** A chunk is valid only until the next one is read. */
export async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  const reader = readerOf(source.stream());
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    const advice = "Check that it is a file, and that it has not been moved or changed. Then open it again.";
    throw inputError(source.name, "This could not be read.", advice);
  } finally {
    reader.cancel().catch(() => {});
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

/** Compressed bytes are unpacked in small pieces, since a piece may grow 1,000 times. */
export function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += 1 << 15) yield bytes.slice(at, at + (1 << 15));
}
