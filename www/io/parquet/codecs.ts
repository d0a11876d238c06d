// These functions unpack a page. Each takes its bytes, and the length that its header states.

import { gunzipSync } from "fflate";
import type { Compressors } from "hyparquet";
import { decompressBrotli, decompressLz4, decompressLz4Raw } from "hyparquet-compressors";
import { snappyUncompressor } from "hysnappy";
import type { Sink } from "../sink.ts";

const SNAPPY = snappyUncompressor();

export function codecsOf(sink: Sink): Compressors {
  return {
    BROTLI: decompressBrotli,
    GZIP: (input, length) => gunzipSync(input, { out: new Uint8Array(length) }),
    LZ4: decompressLz4,
    LZ4_RAW: decompressLz4Raw,
    SNAPPY,
    // Asking for one byte more reaches the checksum, and shows a page that is too long.
    ZSTD: (input, length) => sink.unpackZstd(input, length + 1) ?? damaged(),
  };
}

function damaged(): never {
  throw new Error("a page cannot be unpacked");
}
