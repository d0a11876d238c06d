// This file decodes one column of one row group.

import { parquetRead, type RowGroup, type SchemaElement } from "hyparquet";
import { readPage } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getTreePath } from "hyparquet/src/schema.js";
import { dictionaryOf, NO_DICTIONARY } from "./dictionary.ts";
import { indicesOf } from "./indices.ts";
import { checkedChunks, type Decoder, type Page, type ParquetFile, pagesOf } from "./pages.ts";
import { type Part, rowsOf } from "./part.ts";
import { unpacked } from "./unpacked.ts";

/** Returns what hyparquet needs to decode the pages of a flat column, with and without their levels. */
function decodersOf(
  file: ParquetFile,
  group: RowGroup,
  column: string,
): Record<"usual" | "required", Decoder> {
  const [[chunk], schemaPath] = [checkedChunks(file, group, column), getTreePath(file.schema, [column])];
  const element = schemaPath[1]?.element;
  if (!chunk || !element) throw new Error("a column is missing");
  const options = { compressors: file.codecs, parsers: DEFAULT_PARSERS, utf8: false };
  const usual = { ...options, ...chunk, pathInSchema: [column], element, schemaPath };
  const required = schemaPath.map((node) => ({
    ...node,
    element: { ...node.element, repetition_type: "REQUIRED" as const },
  }));
  return { usual, required: { ...usual, schemaPath: required } };
}

function holdsText({ type, logical_type, converted_type }: SchemaElement): boolean {
  return type === "BYTE_ARRAY" && (logical_type?.type === "STRING" || converted_type === "UTF8");
}

/** Gives a column that is neither a list nor a struct, a page at a time. With `most`, it stops after so many rows. */
export async function* flatParts(
  file: ParquetFile,
  group: RowGroup,
  column: string,
  most = Number.POSITIVE_INFINITY,
): AsyncGenerator<Part> {
  const { usual, required } = decodersOf(file, group, column);
  const mayBeMissing = usual.element.repetition_type !== "REQUIRED";
  // A sample is short, and must show here whether a page that was cut is enough.
  const keepsTexts = holdsText(usual.element) && most === Number.POSITIVE_INFINITY;
  let [dictionary, left] = [NO_DICTIONARY, most];

  const partOf = (packed: Page): Part => {
    const plain = packed.header.data_page_header && unpacked(file, usual, packed, [mayBeMissing, left]);
    const [{ header, reader }, isOptional] = [plain ?? packed, plain?.isOptional ?? mayBeMissing];
    const decoder: Decoder = plain ? { ...(isOptional ? usual : required), codec: "UNCOMPRESSED" } : usual;
    const { encoding = "", num_values: count = 0 } =
      header.data_page_header ?? header.data_page_header_v2 ?? {};
    if (encoding.endsWith("_DICTIONARY"))
      return dictionary.lookUp(
        indicesOf(file, { header, reader }, decoder.codec, isOptional, dictionary.size).subarray(0, left),
      );
    if (keepsTexts && plain && encoding === "PLAIN" && !isOptional)
      return {
        page: new Uint8Array(reader.view.buffer, reader.view.byteOffset, reader.view.byteLength),
        count,
      };
    const { data = [] } = readPage(reader, header, decoder, undefined, 0);
    return { values: data.length > left ? data.slice(0, left) : data };
  };

  for await (const page of pagesOf(file, usual)) {
    if (page.header.type === "DICTIONARY_PAGE") {
      dictionary = dictionaryOf(file, page, usual, { keepsTexts, most });
      continue;
    }
    const part = partOf(page);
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
