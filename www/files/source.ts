// A file as the readers see it.
import { inputError, messageOf } from "../core.ts";

export interface Source {
  name: string;
  size: number;
  /** Of a workbook; otherwise its first with data. */
  sheet?: string;
  stream(): ReadableStream<Uint8Array>;
}

export interface Workbook {
  file: string;
  sheets: string[];
  sheet: string;
}

/** Where a reader puts rows. */
export interface RowSink {
  /** Throws if a table of this size is past the limits. */
  expect(rows: number, columns: number, scoreColumns: number): void;
  begin(format: string, hasNames: boolean): void;
  row(cells: Cell[]): void;
  onProgress(share: number): void;
}

export type Cell = string | number | bigint | boolean | undefined;

const BUFFER_BYTES = 1 << 18;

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

/** A chunk lasts only until the next is asked for. */
export async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  const reader = readerOf(source.stream());
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    const advice = "Check that it is a file, and that it has not been moved or changed. Then open it again.";
    throw inputError(source.name, `This could not be read (${messageOf(error)}).`, advice);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Compressed bytes go in pieces this small, since each may grow a thousandfold. */
export function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += 1 << 15) yield bytes.slice(at, at + (1 << 15));
}
