// Arrays become a file of columns, so that they are read, kept and saved like any other data.
// docs/embedding.md describes the format.

import { inputError } from "../../core/core.ts";
import { cellsOf, isList } from "../cells.ts";

/** Returns the file's bytes in parts. A part may share its memory with a column. */
export function columnsParts(columns: Record<string, ArrayLike<unknown>>): Uint8Array<ArrayBuffer>[] {
  const refuse = (message: string): never => {
    throw inputError(
      "data",
      message,
      "Give an object with one array for each column, such as { label, score }.",
    );
  };
  const entries = Object.entries(columns);
  const [firstName, first] = entries[0] ?? refuse("There are no columns.");
  const [parts, encoder] = [[] as ArrayBufferView<ArrayBuffer>[], new TextEncoder()];
  const fields = entries.map(([name, values]) => {
    if (!isList(values)) refuse(`“${name}” is not an array.`);
    if (values.length !== first.length)
      refuse(`“${firstName}” has ${first.length} values, but “${name}” has ${values.length}.`);
    // A proxy, such as one of Vue's, tracks each read by index, but tracks a whole copy only once.
    const [numbers, texts] = cellsOf(Array.isArray(values) ? [...values] : values);
    const bytes = encoder.encode(texts);
    const isFloat32 = values instanceof Float32Array;
    parts.push(isFloat32 ? new Float32Array(numbers) : numbers, bytes);
    return { name, type: isFloat32 ? "float32" : "float64", text_bytes: bytes.length };
  });
  const header = encoder.encode(`ROCCOLS1${JSON.stringify({ rows: first.length, fields })}\n`);
  return [header, ...parts].map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
}
