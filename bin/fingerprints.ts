// A record names each file by its hash, and a saved page holds each file's content.

import { createHash } from "node:crypto";
import { type Chunks, chunksOf, type Source } from "../www/io/source.ts";
import type { Fingerprint } from "../www/io/writers/record.ts";

export interface Recorded extends Source {
  record(): Promise<{ fingerprint: Fingerprint; content: File }>;
}

/** Hashes a file as it is read, and keeps it if asked, since a pipe can be read only once. */
export function recorded(file: Source, keeps: boolean): Recorded {
  let whole: Awaited<ReturnType<Recorded["record"]>> | undefined;
  async function* chunks(): Chunks {
    const [hash, parts] = [createHash("sha256"), [] as BlobPart[]];
    let bytes = 0;
    for await (const chunk of file.chunks()) {
      hash.update(chunk);
      bytes += chunk.length;
      if (keeps) parts.push(new Uint8Array(chunk));
      yield chunk;
    }
    const fingerprint = { name: file.name, bytes, sha256: hash.digest("hex") };
    whole = { fingerprint, content: new File(parts, file.name) };
  }
  const record: Recorded["record"] = async () => {
    // A reader may have taken only some slices of the file.
    if (!whole) for await (const _ of chunksOf({ ...file, chunks }));
    return whole as NonNullable<typeof whole>;
  };
  return { ...file, chunks, record };
}
