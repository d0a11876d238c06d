// A typed format gives the core its cells in the form that src/input/parse/typed.rs reads.

/** Longer binary values are images and the like. */
const MOST_BYTES = 256;

const decoder = new TextDecoder();

export const isList = (value: unknown): value is Iterable<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

function textOf(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (typeof value !== "object") return String(value).replace(/\p{Cc}/gu, " ");
  if (value instanceof Date) return value.toJSON() ?? "";
  if (value instanceof Uint8Array)
    return value.length > MOST_BYTES ? "(binary)" : textOf(decoder.decode(value));
  if (!isList(value)) return "{…}";
  // A list with one word may be a label.
  const [first, ...others] = value;
  return others.length === 0 ? `[${textOf(first)}]` : "[…]";
}

export function cellsOf(values: ArrayLike<unknown>): [numbers: Float64Array<ArrayBuffer>, texts: string] {
  if (values instanceof Float64Array) return [values as Float64Array<ArrayBuffer>, ""];
  if (values instanceof Float32Array || values instanceof Int32Array) return [new Float64Array(values), ""];
  const numbers = new Float64Array(values.length);
  let texts = "";
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    // An integer that a double cannot hold crosses as text, so that an ID stays exact.
    const isExact =
      typeof value === "number" || (typeof value === "bigint" && Number.isSafeInteger(Number(value)));
    numbers[at] = isExact ? Number(value) : Number.NaN;
    if (Number.isNaN(numbers[at])) texts += `${textOf(value)}\0`;
  }
  return [numbers, texts];
}
