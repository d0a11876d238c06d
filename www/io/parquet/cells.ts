// This file packs a field's values as src/input/parse/typed.rs reads them.

import type { DecodedArray } from "hyparquet";
import type { Sink } from "../source.ts";
import type { ParquetField } from "./fields.ts";

/** Longer binary values are images and the like, and longer lists are not class scores. */
const MOST_BYTES = 256;
const MOST_ENTRIES = 1001;

interface SparkVector {
  size: number | null;
  indices: number[] | null;
  values: number[];
}

const decoder = new TextDecoder();
const isList = (value: unknown): value is Iterable<unknown> =>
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

function entriesOf(list: unknown): unknown[] {
  if (isList(list))
    return Array.from(list).flatMap((entry) =>
      isList(entry) && !(entry instanceof Uint8Array) ? entriesOf(entry) : entry,
    );
  if (!list) return [];
  const { size, indices, values } = list as SparkVector;
  if (!indices) return Array.from(values);
  const dense = Array(Math.min(size ?? 0, MOST_ENTRIES)).fill(0);
  for (const [at, index] of indices.entries()) if (index < dense.length) dense[index] = values[at];
  return dense;
}

export function pushCells(sink: Sink, index: number, field: ParquetField, part: DecodedArray): void {
  const { keys, convert } = field;
  if (
    !convert &&
    (part instanceof Float64Array || part instanceof Float32Array || part instanceof Int32Array)
  ) {
    sink.pushField(index, new Float64Array(part), "");
    return;
  }
  const pick = (row: unknown): unknown => keys.reduce((it, key) => it && Reflect.get(it, key), row);
  const values = keys.length > 0 ? Array.from(part as unknown[], pick) : (part as unknown[]);
  const converted = (value: unknown): unknown => (convert && value != null ? convert(value as never) : value);
  if (field.isNumberList) {
    const lists = Array.from(values, entriesOf);
    const lengths = Uint32Array.from(lists, (list) => Math.min(list.length, MOST_ENTRIES));
    const numbers = new Float64Array(lengths.reduce((sum, length) => sum + length, 0));
    let at = 0;
    for (const list of lists) {
      for (const entry of list.slice(0, MOST_ENTRIES)) numbers[at++] = Number(converted(entry) ?? Number.NaN);
    }
    sink.pushField(index, numbers, "", lengths);
    return;
  }
  const numbers = new Float64Array(values.length);
  let texts = "";
  for (let at = 0; at < values.length; at++) {
    const value = Array.isArray(values[at]) ? values[at] : converted(values[at]);
    // An integer that a double cannot hold crosses as text, so that an ID stays exact.
    const isExact =
      typeof value === "number" || (typeof value === "bigint" && Number.isSafeInteger(Number(value)));
    numbers[at] = isExact ? Number(value) : Number.NaN;
    if (Number.isNaN(numbers[at])) texts += `${textOf(value)}\0`;
  }
  sink.pushField(index, numbers, texts);
}
