// In WebKit, the worker of a page that was opened from disk can read no file.
// So a saved page reads each slice of a file, when its worker asks for it.
import type { Source } from "../io/source.ts";

export interface Slice {
  request: number;
  file: number;
  from: number;
  to: number;
}

const SLICE_BYTES = 1 << 20;

let requests = 0;
const waiting = new Map<number, (bytes: ArrayBuffer | string) => void>();

/** The page answers with the bytes, or with the reason why it could not read them. */
export function takeSlice([request, bytes]: [number, ArrayBuffer | string]): void {
  waiting.get(request)?.(bytes);
  waiting.delete(request);
}

export function relayedSource({ name, size }: File, file: number, ask: (slice: Slice) => void): Source {
  function stream(): ReadableStream<Uint8Array> {
    let from = 0;
    return new ReadableStream({
      async pull(controller) {
        const bytes = await new Promise<ArrayBuffer | string>((resolve) => {
          waiting.set(++requests, resolve);
          ask({ request: requests, file, from, to: from + SLICE_BYTES });
        });
        if (typeof bytes === "string") throw new Error(bytes);
        from += bytes.byteLength;
        if (bytes.byteLength > 0) controller.enqueue(new Uint8Array(bytes));
        else controller.close();
      },
    });
  }
  return { name, size, stream };
}
