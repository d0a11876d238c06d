// hyparquet decodes all of a page and each of its levels. Most pages need less than that.

import type { ColumnMetaData } from "hyparquet";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { type Page, type ParquetFile, readerOf } from "./pages.ts";

/** The page is unpacked, and has no levels if it is not optional. */
export interface PlainPage extends Page {
  isOptional: boolean;
}

/** Returns the length of the definition levels, if they are one run that says that every value is there. */
function lengthOfFullLevels(bytes: Uint8Array, values: number): number | undefined {
  const reader = { ...readerOf(bytes), offset: 4 };
  const run = bytes.length > 9 ? readVarInt(reader) : 1;
  const isFull = run % 2 === 0 && run / 2 >= values && bytes[reader.offset] === 1;
  return isFull ? 4 + reader.view.getUint32(0, true) : undefined;
}

export function wholePage(
  { codecs }: ParquetFile,
  { codec }: ColumnMetaData,
  { header, reader }: Page,
): Uint8Array {
  const stored = new Uint8Array(reader.view.buffer, 0, header.compressed_page_size);
  return decompressPage(stored, header.uncompressed_page_size, codec, codecs);
}

/** Takes a data page of version 1 in a flat column. A sample needs at most so many of its values. */
export function unpacked(
  file: ParquetFile,
  chunk: ColumnMetaData,
  { header, reader, isCut }: Page,
  [isOptional, most]: [boolean, number],
): PlainPage {
  const own = header.data_page_header as NonNullable<Page["header"]["data_page_header"]>;
  const whole = isCut
    ? file.unpackStart(new Uint8Array(reader.view.buffer))
    : wholePage(file, chunk, { header, reader });
  const skipped =
    isOptional && own.definition_level_encoding === "RLE"
      ? lengthOfFullLevels(whole, own.num_values)
      : undefined;
  const bytes = whole.subarray(skipped);
  const sizes = { compressed_page_size: bytes.length, uncompressed_page_size: bytes.length };
  return {
    header: { ...header, ...sizes, data_page_header: { ...own, num_values: Math.min(own.num_values, most) } },
    reader: readerOf(bytes),
    isOptional: isOptional && skipped === undefined,
  };
}
