// This file decodes a page of dictionary indices. hyparquet would put them in a plain array, which is much slower.

import type { ColumnMetaData } from "hyparquet";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { type Page, type ParquetFile, readerOf } from "./pages.ts";

/** Gives the index of each row of a flat column. A missing value gets the dictionary's size. */
export function indicesOf(
  file: ParquetFile,
  page: Page,
  codec: ColumnMetaData["codec"],
  isOptional: boolean,
  size: number,
): Uint32Array {
  const { data_page_header: first, data_page_header_v2: second, ...sizes } = page.header;
  const stored = new Uint8Array(
    page.reader.view.buffer,
    page.reader.view.byteOffset,
    sizes.compressed_page_size,
  );
  // A page of version 2 keeps its levels outside the compressed part, and states their length in its header.
  const plainBytes =
    (second?.definition_levels_byte_length ?? 0) + (second?.repetition_levels_byte_length ?? 0);
  const [packed, length] = [stored.subarray(plainBytes), sizes.uncompressed_page_size - plainBytes];
  const isPacked = second?.is_compressed !== false && length > 0;
  const bytes = isPacked ? decompressPage(packed, length, codec, file.codecs) : packed;
  const [reader, rows] = [readerOf(bytes), (first ?? second)?.num_values ?? 0];
  const levels = new Uint8Array(isOptional && second?.num_nulls !== 0 ? rows : 0);
  if (isOptional && first) readRleBitPackedHybrid(reader, 1, levels);
  else if (levels.length > 0) {
    const own = readerOf(stored.subarray(second?.repetition_levels_byte_length));
    readRleBitPackedHybrid(own, 1, levels, second?.definition_levels_byte_length);
  }
  let filled = rows;
  if (levels.includes(0)) for (const level of levels) filled -= Number(level === 0);
  const present =
    filled > 0 ? file.unpackIndices(bytes.subarray(reader.offset), filled, size) : new Uint32Array();
  if (filled === rows) return present;
  const indices = new Uint32Array(rows);
  for (let at = 0, next = 0; at < rows; at++) indices[at] = levels[at] ? (present[next++] as number) : size;
  return indices;
}
