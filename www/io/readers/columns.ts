// The element and the Python package hand over arrays in this format, which docs/embedding.md describes.

import type { Warning } from "../../core/core.ts";
import { registerReader, wholeFile } from "../source.ts";

const ARRAYS = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };
const BATCH_ROWS = 1 << 14;

interface Header {
  rows: number;
  fields: { name: string; type: keyof typeof ARRAYS; text_bytes: number; levels?: string[] }[];
  warnings?: Warning[];
}

registerReader("columns", async (source, chunks, sink): Promise<undefined> => {
  const [bytes, decoder] = [await wholeFile(source, chunks), new TextDecoder()];
  let at = "ROCCOLS1".length;
  const take = (length: number): Uint8Array => {
    if (!(length >= 0 && at + length <= bytes.length)) throw new Error("it ends too early");
    at += length;
    return bytes.subarray(at - length, at);
  };
  const {
    rows,
    fields,
    warnings = [],
  }: Header = JSON.parse(decoder.decode(take(bytes.indexOf(10) + 1 - at)));
  sink.begin({
    format: "Arrays",
    rows,
    fields: fields.map(({ name, type, levels = [] }) => ({
      name: String(name),
      is_float32: type === "float32",
      is_index: false,
      levels,
    })),
  });
  sink.remark({ warnings, rival_sheets: [] });
  for (const [index, { type, text_bytes }] of fields.entries()) {
    if (!Object.hasOwn(ARRAYS, type)) throw new Error("a column has an unknown type");
    const Numbers = ARRAYS[type];
    const [cells, texts] = [take(Numbers.BYTES_PER_ELEMENT * rows), decoder.decode(take(text_bytes))];
    // Batches need less memory, but texts cannot be divided without counting them.
    const step = texts ? cells.length : BATCH_ROWS * Numbers.BYTES_PER_ELEMENT;
    for (let from = 0; from < cells.length; from += step) {
      // The copy starts at a multiple of eight bytes, as a Float64Array must.
      const numbers = new Numbers(cells.slice(from, from + step).buffer);
      sink.pushField(index, numbers instanceof Float64Array ? numbers : new Float64Array(numbers), texts);
    }
    sink.onProgress(at / bytes.length);
  }
});
