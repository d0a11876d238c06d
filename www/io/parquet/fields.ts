// This file turns a Parquet schema into the table's fields. Each field of a struct is one of them.

import { type Field as ArrowField, Type, tableFromIPC } from "@uwdata/flechette";
import { type FileMetaData, parquetSchema, type SchemaTree } from "hyparquet";
import { fromBase64 } from "../../core/base64.ts";
import type { Field } from "../../core/core.ts";
import { type Convert, converterOf } from "./values.ts";

export interface ParquetField {
  field: Field;
  /** The value is in this top-level column, under these keys. */
  column: string;
  keys: string[];
  /** A flat field is neither a list nor part of a struct. */
  isFlat: boolean;
  isScore: boolean;
  /** A list of numbers may hold a score for each class. */
  isNumberList: boolean;
  /** It converts a value, or an entry of a list. */
  convert?: Convert;
}

/** Other tools write these notes. A note that cannot be read is ignored, because the data does not depend on it. */
function noteOf<Note>(metadata: FileMetaData, key: string, read: (text: string) => Note): Note | undefined {
  try {
    return read(metadata.key_value_metadata?.find((note) => note.key === key)?.value ?? "");
  } catch {
    return undefined;
  }
}

function leavesOf(node: SchemaTree): SchemaTree[] {
  return node.children.length > 0 ? node.children.flatMap(leavesOf) : [node];
}

/** Parquet stores durations and periods as plain integers, so only the notes of Arrow and pandas tell them. */
function timeUnitOf(arrow: ArrowField | undefined, numpyType = ""): string | undefined {
  if (arrow?.type.typeId === Type.Duration) return ["s", "ms", "µs", "ns"][arrow.type.unit];
  const [, kind, unit] = /^(period|timedelta64)\[(.+)\]/.exec(numpyType) ?? [];
  if (kind) return kind === "period" ? `periods of ${unit}` : unit;
  return arrow?.metadata?.get("ARROW:extension:name") === "pandas.period" ? "periods" : undefined;
}

export function fieldsOf(metadata: FileMetaData): ParquetField[] {
  const arrowFields = noteOf(
    metadata,
    "ARROW:schema",
    (text) => tableFromIPC(fromBase64(text)).schema.fields,
  );
  const pandas = noteOf(metadata, "pandas", (text) => {
    const { index_columns, columns } = JSON.parse(text);
    const types = columns.map((note: Record<string, string>) => [note.field_name, note.numpy_type]);
    return { indexes: new Set(index_columns), types: new Map<string, string>(types) };
  });

  function expand(node: SchemaTree, siblings: ArrowField[] | undefined): ParquetField[] {
    const { element, children, path } = node;
    const [column = "", ...keys] = path;
    const arrow = siblings?.find(({ name }) => name === element.name);
    const annotation = element.logical_type?.type ?? element.converted_type;
    const isRepeated = element.repetition_type === "REPEATED";
    const isSparkVector = `${children.map((child) => child.element.name)}` === "type,size,indices,values";
    if (children.length > 0 && !annotation && !isRepeated && !isSparkVector) {
      const inner = arrow?.type.typeId === Type.Struct ? arrow.type.children : undefined;
      return children.flatMap((child) => expand(child, inner));
    }
    const leaves = leavesOf(node).map((leaf) => leaf.element);
    const converters = leaves.map((leaf) => converterOf(leaf, timeUnitOf(arrow, pandas?.types.get(column))));
    const { type = "", logical_type, converted_type } = leaves.at(-1) ?? element;
    const meaning = logical_type?.type ?? converted_type ?? type;
    const holdsNumbers = /^(U?INT(?!96|ERVAL)|FLOAT|DOUBLE|DECIMAL)/.test(meaning);
    const isList = (annotation === "LIST" || isRepeated) && leaves.length === 1;
    const is_index = pandas?.indexes.has(column) ?? false;
    return [
      {
        field: { name: path.join("."), is_index, is_float32: type === "FLOAT" },
        column,
        keys,
        isFlat: keys.length === 0 && children.length === 0 && !isRepeated,
        isScore: /FLOAT|DOUBLE/.test(element.type ?? "") && !/^(label|.*weight)$/.test(element.name),
        isNumberList: isSparkVector || (isList && holdsNumbers),
        convert: converters.at(-1),
      },
    ];
  }
  return parquetSchema(metadata).children.flatMap((node) => expand(node, arrowFields));
}
