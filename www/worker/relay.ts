// In WebKit, the worker of a page that was opened from disk can read no file.
// So a saved page reads each slice of a file, when its worker asks for it.
import type { Chunks, Source } from "../io/source.ts";
import { request } from "./requests.ts";

export interface Slice {
  request: number;
  file: number;
  from: number;
  to: number;
}

const SLICE_BYTES = 1 << 20;

/** The page answers with the bytes, or with the reason why it could not read them. */
export function relayedSource({ name, size }: File, file: number, ask: (slice: Slice) => void): Source {
  async function slice(from: number, to: number): Promise<ArrayBuffer> {
    const bytes = await request<ArrayBuffer | string>((request) => ask({ request, file, from, to }));
    if (typeof bytes === "string") throw new Error(bytes);
    return bytes;
  }
  async function* chunks(): Chunks {
    for (let from = 0; from < size; from += SLICE_BYTES)
      yield new Uint8Array(await slice(from, from + SLICE_BYTES));
  }
  return { name, size, chunks, slice };
}
