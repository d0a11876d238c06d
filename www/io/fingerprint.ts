import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { chunksOf, sourceOf } from "./source.ts";
import type { Fingerprint } from "./writers/record.ts";

/** The work pauses after each chunk, so that the page stays live. */
export async function fingerprint(file: File): Promise<Fingerprint> {
  const hash = sha256.create();
  for await (const chunk of chunksOf(sourceOf(file))) {
    hash.update(chunk);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return { name: file.name, bytes: file.size, sha256: bytesToHex(hash.digest()) };
}
