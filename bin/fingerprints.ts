// A record names each file by its hash, and a saved page holds each file's content.

import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import { MOST_BYTES, MOST_PACKED_BYTES, TOO_LARGE } from "../www/io/saved.ts";
import { type Chunks, chunksOf, type Source } from "../www/io/source.ts";
import type { Fingerprint } from "../www/io/writers/record.ts";

export interface FileRecord {
  fingerprint: Fingerprint;
  /** Returns the content gzipped, in Base64. */
  packed(): Promise<string>;
}

export interface Recorded extends Source {
  record(): Promise<FileRecord>;
}

/** Node compresses on another thread, and with room for the whole result it never waits for this one. The quickest
 * level takes a fifth of the usual time, and gives few more bytes. */
function startPacking(parts: Uint8Array[], bytes: number): FileRecord["packed"] {
  const options = { level: constants.Z_BEST_SPEED, chunkSize: bytes + constants.Z_DEFAULT_CHUNK };
  const packing = bytes <= MOST_BYTES && promisify(gzip)(Buffer.concat(parts.splice(0)), options);
  return async () => {
    const packed = await packing;
    if (!packed || packed.length > MOST_PACKED_BYTES) throw TOO_LARGE;
    return packed.toString("base64");
  };
}

/** Hashes a file as it is read, and keeps it if asked, since a pipe can be read only once. */
export function recorded(file: Source, keeps: boolean): Recorded {
  let whole: FileRecord | undefined;
  async function* chunks(): Chunks {
    const [hash, parts] = [createHash("sha256"), [] as Uint8Array[]];
    let bytes = 0;
    for await (const chunk of file.chunks()) {
      hash.update(chunk);
      bytes += chunk.length;
      if (keeps && bytes <= MOST_BYTES) parts.push(new Uint8Array(chunk));
      yield chunk;
    }
    const fingerprint = { name: file.name, bytes, sha256: hash.digest("hex") };
    whole = { fingerprint, packed: keeps ? startPacking(parts, bytes) : async () => "" };
  }
  const record: Recorded["record"] = async () => {
    // A reader may have taken only some slices of the file.
    if (!whole) for await (const _ of chunksOf({ ...file, chunks }));
    return whole as FileRecord;
  };
  return { ...file, chunks, record };
}
