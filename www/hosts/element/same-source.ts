// A framework makes new objects at each rendering, so sources are compared by value.
import { isSame } from "../../core/core.ts";
import type { Source } from "./data.ts";

const SLICE_BYTES = 1 << 22;

/** Both arrays must start at the start of their buffers. They are compared four bytes at a time, which is faster. */
function isSameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  if (a.length !== b?.length) return false;
  const words = Math.floor(a.length / 4);
  const [left, right] = [new Int32Array(a.buffer, 0, words), new Int32Array(b.buffer, 0, words)];
  for (let at = 0; at < words; at++) if (left[at] !== right[at]) return false;
  return a.subarray(4 * words).every((byte, at) => byte === b[4 * words + at]);
}

async function hasSameContent(pairs: [File, File][], isWanted: () => boolean): Promise<boolean> {
  for (const [a, b] of pairs) {
    for (let from = 0; from < a.size; from += SLICE_BYTES) {
      const read = async (file: File): Promise<Uint8Array> =>
        new Uint8Array(await file.slice(from, from + SLICE_BYTES).arrayBuffer());
      if (!isWanted() || !isSameBytes(...(await Promise.all([read(a), read(b)])))) return false;
    }
  }
  return true;
}

function isSameFiles(a: File[], b: File[], isWanted: () => boolean): boolean | Promise<boolean> {
  const outline = (files: File[]): unknown => files.map(({ name, size }) => [name, size]);
  if (!isSame(outline(a), outline(b))) return false;
  const pairs = a.flatMap((file, at): [File, File][] => (file === b[at] ? [] : [[file, b[at] as File]]));
  // A file that has changed on the disk can no longer be read.
  return pairs.length === 0 || hasSameContent(pairs, isWanted).catch(() => false);
}

/** The answer is a promise only where files must be read. That reading stops when its answer is no longer wanted. */
export function isSameSource(
  a: Source | null,
  b: Source | null,
  isWanted: () => boolean,
): boolean | Promise<boolean> {
  if (!a || !b) return a === b;
  if ("files" in a) return "files" in b && isSameFiles(a.files, b.files, isWanted);
  // The first part names the columns, so sources with equal first parts have equally many.
  if ("parts" in a) return "parts" in b && a.parts.every((part, at) => isSameBytes(part, b.parts[at]));
  return !("parts" in b) && isSame(a, b);
}
