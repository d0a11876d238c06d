// Arrays become a file of columns, so that they are read, kept and saved like any other data.
// docs/embedding.md describes the format.

import { inputError } from "../../core/core.ts";
import { cellsOf, isList } from "../cells.ts";

export function columnsFile(columns: Record<string, ArrayLike<unknown>>): File {
  const refuse = (message: string): never => {
    throw inputError(
      "data",
      message,
      "Give an object with one array for each column, such as { label, score }.",
    );
  };
  const entries = Object.entries(columns);
  const [firstName, first] = entries[0] ?? refuse("There are no columns.");
  const parts: BlobPart[] = [];
  const fields = entries.map(([name, values]) => {
    if (!isList(values)) refuse(`“${name}” is not an array.`);
    if (values.length !== first.length)
      refuse(`“${firstName}” has ${first.length} values, but “${name}” has ${values.length}.`);
    const [numbers, texts] = cellsOf(values);
    const bytes = new TextEncoder().encode(texts);
    const isFloat32 = values instanceof Float32Array;
    parts.push(isFloat32 ? new Float32Array(numbers) : numbers, bytes);
    return { name, type: isFloat32 ? "float32" : "float64", text_bytes: bytes.length };
  });
  return new File([`ROCCOLS1${JSON.stringify({ rows: first.length, fields })}\n`, ...parts], "data");
}
