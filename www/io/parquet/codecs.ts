// These functions unpack a page. Each takes its bytes, and the length that its header states.

import { gunzipSync } from "fflate";
import type { Compressors } from "hyparquet";
import { decompressBrotli, decompressLz4, decompressLz4Raw } from "hyparquet-compressors";
import { snappyUncompressor } from "hysnappy";
import type { Sink } from "../sink.ts";
import { BLOCK_BYTES, type ParquetFile } from "./pages.ts";

let snappy: ReturnType<typeof snappyUncompressor> | undefined;

export function codecsOf(sink: Sink): Pick<ParquetFile, "codecs" | "unpackStart" | "unpackIndices"> {
  const codecs: Compressors = {
    BROTLI: decompressBrotli,
    GZIP: (input, length) => gunzipSync(input, { out: new Uint8Array(length) }),
    LZ4: decompressLz4,
    LZ4_RAW: decompressLz4Raw,
    SNAPPY(input, length) {
      snappy ??= snappyUncompressor();
      return snappy(input, length);
    },
    ZSTD: (input, length) => sink.unpackZstd(input, length) ?? damaged(),
  };
  return {
    codecs,
    unpackStart: (input) => sink.unpackZstdStart(input, BLOCK_BYTES) ?? damaged(),
    unpackIndices: (...args) => sink.unpackIndices(...args) ?? damaged(),
  };
}

function damaged(): never {
  throw new Error("a page cannot be unpacked");
}
