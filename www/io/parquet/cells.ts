// This file packs a field's values as src/input/parse/typed.rs reads them.

import type { DecodedArray } from "hyparquet";
import { cellsOf, isList } from "../cells.ts";
import type { Sink } from "../sink.ts";
import type { ParquetField } from "./fields.ts";
import type { Part } from "./part.ts";

/** Longer lists are not class scores. */
const MOST_ENTRIES = 1001;
const BATCH_ROWS = 1 << 14;

interface SparkVector {
  size: number | null;
  indices: number[] | null;
  values: number[];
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

export function pushPart(sink: Sink, index: number, field: ParquetField, part: Part): void {
  if ("page" in part) {
    if (!sink.pushTexts(index, part.page, part.count, part.indices)) throw new Error("a page ends early");
    return;
  }
  const { values, codes } = part;
  for (let at = 0; at < values.length; at += BATCH_ROWS) {
    const batch = Array.isArray(values)
      ? values.slice(at, at + BATCH_ROWS)
      : values.subarray(at, at + BATCH_ROWS);
    pushCells(sink, index, field, batch, codes);
  }
}

function pushCells(
  sink: Sink,
  index: number,
  field: ParquetField,
  part: DecodedArray,
  codes?: Uint8Array,
): void {
  const { keys, convert } = field;
  const pick = (row: unknown): unknown =>
    keys.reduce((parent, key) => parent && Reflect.get(parent, key), row);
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
  const cells = convert
    ? Array.from(values, (value) => (Array.isArray(value) ? value : converted(value)))
    : values;
  sink.pushField(index, ...cellsOf(cells), undefined, codes);
}
