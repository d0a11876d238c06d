// A zip archive is unpacked in small pieces, so that one that expands hugely is stopped early.

import { Unzip, UnzipInflate } from "fflate";
import { piecesOf } from "./source.ts";

export class TooLarge extends Error {}

/** Passes one entry's text on until `take` returns false, and returns whether there was such an entry. */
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
