// This file checks and unpacks the pages of one row group.

import CRC32 from "crc-32";
import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import { type Compressors, type RowGroup, snappyUncompress } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { decompressBrotli, decompressLz4, decompressLz4Raw } from "hyparquet-compressors";

type Refuse = (message: string, advice: string) => never;

/** These limits are needed because a row group is unpacked all at once. */
const GROUP_BYTES = 1e9;
const GROUP_CELLS = 60e6;

export const ENCRYPTED = ["This Parquet file is encrypted.", "Export it without encryption."] as const;
const TOO_LARGE = [
  "A row group expands to more than 1 GB or 60 million values, which is the limit.",
  "Export only the label and the scores, in smaller row groups.",
] as const;

export const CODECS: Compressors = {
  BROTLI: decompressBrotli,
  GZIP: (input, length) => gunzipSync(input, { out: new Uint8Array(length) }),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
  SNAPPY(input, length) {
    const output = new Uint8Array(length);
    snappyUncompress(input, output);
    return output;
  },
  ZSTD: (input, length) => decompress(input, new Uint8Array(length)),
};

/** hyparquet reads each page's checksum and size, but checks neither. */
export function checkGroup(bytes: Uint8Array, group: RowGroup, refuse: Refuse): void {
  let [unpacked, cells] = [0, 0];
  for (const { meta_data: chunk, crypto_metadata } of group.columns) {
    if (crypto_metadata) refuse(...ENCRYPTED);
    if (!chunk) throw new Error("a column has no metadata");
    if (chunk.codec !== "UNCOMPRESSED" && !CODECS[chunk.codec]) {
      const message = `This Parquet file is compressed with ${chunk.codec ?? "a new codec"}, which cannot be read here.`;
      refuse(message, "Export it with Snappy or zstd.");
    }
    cells += Number(chunk.num_values);
    if (cells > GROUP_CELLS || chunk.total_uncompressed_size > GROUP_BYTES) refuse(...TOO_LARGE);
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const pages = bytes.subarray(start, start + Number(chunk.total_compressed_size));
    const reader = { view: new DataView(pages.buffer, pages.byteOffset, pages.length), offset: 0 };
    while (reader.offset < pages.length - 1) {
      const { crc, compressed_page_size, uncompressed_page_size } = parquetHeader(reader);
      if (!(compressed_page_size >= 0 && uncompressed_page_size >= 0)) throw new Error("a page has no size");
      const page = pages.subarray(reader.offset, reader.offset + compressed_page_size);
      if (crc !== undefined && CRC32.buf(page) !== crc) throw new Error("a page's checksum does not match");
      reader.offset += compressed_page_size;
      unpacked += uncompressed_page_size;
      if (unpacked > GROUP_BYTES) refuse(...TOO_LARGE);
    }
  }
}
