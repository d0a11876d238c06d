// This file finds and checks the pages of one column.

import CRC32 from "crc-32";
import type { AsyncBuffer, ColumnMetaData, Compressors, FileMetaData, RowGroup, SchemaTree } from "hyparquet";
import { parquetHeader, type readPage } from "hyparquet/src/column.js";

export interface ParquetFile {
  bytes: AsyncBuffer;
  metadata: FileMetaData;
  schema: SchemaTree;
  codecs: Compressors;
  /** Unpacks the first block of a page in zstd. */
  unpackStart(stored: Uint8Array): Uint8Array;
  /** Unpacks so many indices into a dictionary of this size. */
  unpackIndices(packed: Uint8Array, count: number, size: number): Uint32Array;
  /** Only the start of a long page is read, and decoding fails if that is too little. */
  cutsPages?: boolean;
  refuse(message: string, advice: string): never;
}

/** These limits are needed because a column of a row group may be unpacked all at once. */
const GROUP_BYTES = 1e9;
const GROUP_CELLS = 60e6;
/** A page's header nearly always fits in this. */
const HEADER_BYTES = 1 << 14;

/** A block of zstd unpacks to at most so many bytes, and with its headers takes few more. */
export const BLOCK_BYTES = 1 << 17;
const CUT_BYTES = BLOCK_BYTES + 64;

export const ENCRYPTED = ["This Parquet file is encrypted.", "Export it without encryption."] as const;
const TOO_LARGE = [
  "A column of a row group expands to more than 1 GB or 60 million values, which is the limit.",
  "Export only the label and the scores, in smaller row groups.",
] as const;

/** Returns the chunks of one column, of which a struct has several. */
export function checkedChunks(
  { codecs, refuse }: ParquetFile,
  group: RowGroup,
  column: string,
): ColumnMetaData[] {
  let [unpacked, cells] = [0, 0];
  return group.columns.flatMap(({ meta_data: chunk, crypto_metadata }) => {
    if (crypto_metadata) refuse(...ENCRYPTED);
    if (!chunk) throw new Error("a column has no metadata");
    if (chunk.path_in_schema[0] !== column) return [];
    if (chunk.codec !== "UNCOMPRESSED" && !codecs[chunk.codec]) {
      const message = `This Parquet file is compressed with ${chunk.codec ?? "a new codec"}, which cannot be read here.`;
      refuse(message, "Export it with Snappy or zstd.");
    }
    cells += Number(chunk.num_values);
    unpacked += Number(chunk.total_uncompressed_size);
    if (cells > GROUP_CELLS || unpacked > GROUP_BYTES) refuse(...TOO_LARGE);
    return [chunk];
  });
}

/** This is what hyparquet needs to decode the pages of one column. */
export type Decoder = Parameters<typeof readPage>[2] & ColumnMetaData;

export interface Page {
  header: ReturnType<typeof parquetHeader>;
  /** The reader is at the start of the page's data. */
  reader: { view: DataView; offset: number };
  isCut?: boolean;
}

export const readerOf = (bytes: Uint8Array): Page["reader"] => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

function pageAt(view: DataView): Page {
  const reader = { view, offset: 0 };
  return { header: parquetHeader(reader), reader };
}

/** hyparquet reads each page's checksum and sizes, but checks none of them. */
export async function* pagesOf(
  { bytes: file, refuse, cutsPages }: ParquetFile,
  chunk: ColumnMetaData,
): AsyncGenerator<Page> {
  let start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = Math.min(start + Number(chunk.total_compressed_size), file.byteLength);
  const next = async (length: number): Promise<DataView> =>
    new DataView(await file.slice(start, Math.min(start + length, end)));
  let [unpacked, cells, view] = [0, 0, await next(HEADER_BYTES)];
  while (start < end - 1) {
    let page: Page;
    try {
      page = pageAt(view);
    } catch {
      page = pageAt(await next(end - start));
    }
    const { header, reader } = page;
    const { crc, compressed_page_size: size, uncompressed_page_size } = header;
    if (!(size >= 0 && uncompressed_page_size >= 0)) throw new Error("a page has no size");
    unpacked += uncompressed_page_size;
    cells += (header.data_page_header ?? header.data_page_header_v2)?.num_values ?? 0;
    if (unpacked > GROUP_BYTES || cells > GROUP_CELLS) refuse(...TOO_LARGE);
    // The next header comes with this page.
    start += reader.offset;
    const mayCut = cutsPages && chunk.codec === "ZSTD" && header.data_page_header?.encoding === "PLAIN";
    if (mayCut && size > CUT_BYTES) {
      yield { header, reader: { view: await next(CUT_BYTES), offset: 0 }, isCut: true };
      throw new Error("a sample goes on after a page that was cut");
    }
    const whole = await next(size + HEADER_BYTES);
    if (crc !== undefined && CRC32.buf(new Uint8Array(whole.buffer, 0, size)) !== crc)
      throw new Error("a page's checksum does not match");
    [start, view] = [start + size, new DataView(whole.buffer, size)];
    yield { header, reader: { view: whole, offset: 0 } };
  }
}
