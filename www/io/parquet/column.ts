// This file decodes one column of one row group.

import { type DecodedArray, parquetRead, type RowGroup } from "hyparquet";
import { readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getSchemaPath } from "hyparquet/src/schema.js";
import { indicesOf } from "./indices.ts";
import { checkedChunks, type ParquetFile, pagesOf } from "./pages.ts";
import { unpacked, wholePage } from "./unpacked.ts";

/** With `codes`, the values are a small dictionary, and each row has a code. */
export interface Values {
  values: DecodedArray;
  codes?: Uint8Array;
}

/** Many texts stay as the file has them, since JavaScript's strings would take longer than all else. */
export interface Texts {
  page: Uint8Array;
  count: number;
  indices?: Uint32Array;
}

export type Part = Values | Texts;

export function rowsOf(part: Part): number {
  return "page" in part ? (part.indices?.length ?? part.count) : (part.codes ?? part.values).length;
}

/** One more code stands for a missing value. */
const MOST_CODES = 255;

function lookUp(indices: Uint32Array, dictionary: DecodedArray): Values {
  if (dictionary.length <= MOST_CODES)
    return { values: [...dictionary, null], codes: new Uint8Array(indices) };
  if (!(dictionary instanceof Float64Array || dictionary instanceof Float32Array))
    return { values: Array.from(indices, (index) => dictionary[index]) };
  const values = new Float64Array(indices.length);
  for (let at = 0; at < values.length; at++) values[at] = dictionary[indices[at] as number] ?? Number.NaN;
  return { values };
}

/** Gives a column that is neither a list nor a struct, a page at a time. With `most`, it stops after so many rows. */
export async function* flatParts(
  file: ParquetFile,
  group: RowGroup,
  column: string,
  most = Number.POSITIVE_INFINITY,
): AsyncGenerator<Part> {
  const [chunk] = checkedChunks(file, group, column);
  const schemaPath = getSchemaPath(file.metadata.schema, [column]);
  const element = schemaPath[1]?.element;
  if (!chunk || !element) throw new Error("a column is missing");
  const options = { compressors: file.codecs, parsers: DEFAULT_PARSERS, utf8: false };
  const usual = { ...options, ...chunk, pathInSchema: [column], element, schemaPath };
  const required = schemaPath.map((node) => ({
    ...node,
    element: { ...node.element, repetition_type: "REQUIRED" as const },
  }));
  const mayBeMissing = element.repetition_type !== "REQUIRED";
  let [stored, dictionary, left]: [DecodedArray, DecodedArray | undefined, number] = [[], undefined, most];
  const isText =
    element.type === "BYTE_ARRAY" &&
    (element.logical_type?.type === "STRING" || element.converted_type === "UTF8");
  // A sample is short, and must show here whether a page that was cut is enough.
  const keepsTexts = isText && most === Number.POSITIVE_INFINITY;
  let texts: Texts | undefined;
  for await (const packed of pagesOf(file, chunk)) {
    const count = packed.header.dictionary_page_header?.num_values ?? 0;
    if (keepsTexts && count > MOST_CODES) {
      texts = { page: wholePage(file, chunk, packed), count };
      continue;
    }
    const plain = packed.header.data_page_header && unpacked(file, chunk, packed, [mayBeMissing, left]);
    const [page, isOptional] = [plain ?? packed, plain?.isOptional ?? mayBeMissing];
    const decoder = plain
      ? { ...usual, codec: "UNCOMPRESSED" as const, schemaPath: isOptional ? schemaPath : required }
      : usual;
    const { header, reader } = page;
    let part: Part;
    const hasIndices = (header.data_page_header ?? header.data_page_header_v2)?.encoding.endsWith(
      "_DICTIONARY",
    );
    if (hasIndices && texts) {
      part = { ...texts, indices: indicesOf(page, decoder, isOptional, texts.count) };
    } else if (keepsTexts && header.data_page_header?.encoding === "PLAIN" && !isOptional) {
      const { buffer, byteOffset, byteLength } = reader.view;
      part = {
        page: new Uint8Array(buffer, byteOffset, byteLength),
        count: header.data_page_header.num_values,
      };
    } else if (hasIndices) {
      const indices = indicesOf(page, decoder, isOptional, stored.length).subarray(0, left);
      // A sample needs only the start of a long dictionary, and texts are slow to convert.
      const isUsed = (index: number): boolean => index < stored.length;
      const used =
        most < stored.length && stored.slice(0, Math.max(MOST_CODES, ...indices.filter(isUsed)) + 1);
      dictionary = used ? convert(used, decoder) : (dictionary ?? convert(stored, decoder));
      part = lookUp(indices, dictionary);
    } else {
      const { data = [] } = readPage(reader, header, decoder, undefined, 0);
      if (header.type === "DICTIONARY_PAGE") {
        stored = data;
        continue;
      }
      part = { values: data.length > left ? data.slice(0, left) : data };
    }
    yield part;
    left -= rowsOf(part);
    if (left === 0) return;
  }
}

/** Returns the first rows of a flat column. They nearly always lie in the first block of its first page. */
export async function sampleParts(
  file: ParquetFile,
  group: RowGroup,
  column: string,
  rows: number,
): Promise<Part[]> {
  const read = async (cutsPages: boolean): Promise<Part[]> => {
    const parts = [];
    for await (const part of flatParts({ ...file, cutsPages }, group, column, rows)) parts.push(part);
    return parts;
  };
  return read(true).catch(() => read(false));
}

/** hyparquet assembles lists and structs, from a whole row group at once. */
export async function nestedParts(file: ParquetFile, group: RowGroup, column: string): Promise<Part[]> {
  for (const chunk of checkedChunks(file, group, column)) {
    for await (const _ of pagesOf(file, chunk));
  }
  const parts: Part[] = [];
  await parquetRead({
    file: file.bytes,
    metadata: { ...file.metadata, row_groups: [group], num_rows: group.num_rows },
    columns: [column],
    compressors: file.codecs,
    utf8: false,
    onChunk: ({ columnData }) => parts.push({ values: columnData }),
  });
  return parts;
}
