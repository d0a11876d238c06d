// The element and the Python package hand over arrays in this format, which docs/embedding.md describes.

import { registerReader, wholeFile } from "../source.ts";

interface Header {
  rows: number;
  fields: { name: string; is_float32: boolean; text_bytes: number }[];
}

registerReader("columns", async (source, chunks, sink): Promise<undefined> => {
  const [bytes, decoder] = [await wholeFile(source, chunks), new TextDecoder()];
  let at = "ROCCOLS1".length;
  const take = (length: number): Uint8Array => {
    if (!(length >= 0 && at + length <= bytes.length)) throw new Error("it ends too early");
    at += length;
    return bytes.subarray(at - length, at);
  };
  const { rows, fields }: Header = JSON.parse(decoder.decode(take(bytes.indexOf(10) + 1 - at)));
  sink.begin({
    format: "Arrays",
    scores: rows,
    fields: fields.map(({ name, is_float32 }) => ({
      name: String(name),
      is_float32: is_float32 === true,
      is_index: false,
    })),
  });
  for (const [index, { text_bytes }] of fields.entries()) {
    // The copy starts at a multiple of eight bytes, as a Float64Array must.
    sink.pushField(index, new Float64Array(take(8 * rows).slice().buffer), decoder.decode(take(text_bytes)));
    sink.onProgress(at / bytes.length);
  }
});
