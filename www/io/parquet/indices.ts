// This file decodes a page of dictionary indices. hyparquet would put them in a plain array, which is much slower.

import type { ColumnMetaData, Compressors } from "hyparquet";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { type Page, readerOf } from "./pages.ts";

/** Gives the index of each row of a flat column. A missing value gets the dictionary's size. */
export function indicesOf(
  page: Page,
  { codec, compressors }: Pick<ColumnMetaData, "codec"> & { compressors: Compressors },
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
  const reader = readerOf(isPacked ? decompressPage(packed, length, codec, compressors) : packed);
  const indices = new Uint32Array((first ?? second)?.num_values ?? 0);
  const levels = new Uint8Array(isOptional && second?.num_nulls !== 0 ? indices.length : 0);
  if (isOptional && first) readRleBitPackedHybrid(reader, 1, levels);
  else if (levels.length > 0) {
    const own = readerOf(stored.subarray(second?.repetition_levels_byte_length));
    readRleBitPackedHybrid(own, 1, levels, second?.definition_levels_byte_length);
  }
  let filled = indices.length;
  if (levels.includes(0)) for (const level of levels) filled -= Number(level === 0);
  const width = filled > 0 ? reader.view.getUint8(reader.offset++) : 0;
  if (width > 0) readRleBitPackedHybrid(reader, width, indices.subarray(0, filled), length - reader.offset);
  for (let at = 0; at < filled; at++) {
    if ((indices[at] as number) >= size) throw new Error("a value is not in its dictionary");
  }
  for (let at = indices.length - 1; at >= filled; at--)
    indices[at] = levels[at] ? (indices[--filled] as number) : size;
  return indices;
}
