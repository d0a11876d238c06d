// Unpacking with fflate, in small pieces, so that a file that expands hugely is stopped early.
import { Gunzip, Unzip, UnzipInflate } from "fflate";
import { piecesOf } from "./source.ts";

export class TooLarge extends Error {}

/** Passes one entry's text on until `take` returns false. Whether there was such an entry. */
export function readEntry(
  zip: Uint8Array,
  name: string,
  mostBytes: number,
  take: (text: string, share: number) => boolean,
): boolean {
  const decoder = new TextDecoder();
  let [isFound, isDone, bytes] = [false, false, 0];
  const unzip = new Unzip((entry) => {
    if (entry.name.toLowerCase() !== name.toLowerCase() || isFound) return;
    isFound = true;
    if ((entry.originalSize ?? 0) > mostBytes) throw new TooLarge();
    entry.ondata = (error, data, isFinal) => {
      if (error) throw error;
      bytes += data.length;
      if (bytes > mostBytes) throw new TooLarge();
      isDone ||=
        !take(decoder.decode(data, { stream: !isFinal }), bytes / (entry.originalSize || mostBytes)) ||
        isFinal;
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (const piece of piecesOf(zip)) {
    unzip.push(piece);
    if (isDone) return true;
  }
  if (isFound) throw new Error(`${name} is cut short`);
  return false;
}

/** Several gzip streams, one after another. If there proves to be just one, `fault` is thrown. */
export async function* gunzipJoined(
  chunks: AsyncIterable<Uint8Array>,
  fault: unknown,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const gunzip = new Gunzip((data) => ready.push(data));
  let areSeveral = false;
  gunzip.onmember = () => {
    areSeveral = true;
  };
  for await (const chunk of chunks) {
    for (const piece of piecesOf(chunk)) {
      gunzip.push(piece);
      yield* ready.splice(0);
    }
  }
  if (!areSeveral) throw fault;
  gunzip.push(new Uint8Array(), true);
  yield* ready;
}
