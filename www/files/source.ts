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

export async function* chunksOf(source: Source): AsyncGenerator<Uint8Array> {
  const reader = source.stream().getReader();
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
  for (let at = 0; at < bytes.length; at += 1 << 15) yield bytes.subarray(at, at + (1 << 15));
}
