import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { chunksOf, sourceOf } from "./source.ts";
import type { Fingerprint } from "./writers/record.ts";

/** The work pauses this often, so that the page stays live. A pause takes 4 ms or more. */
const BUSY_MS = 30;

export async function fingerprint(file: File): Promise<Fingerprint> {
  const hash = sha256.create();
  let resumed = performance.now();
  for await (const chunk of chunksOf(sourceOf(file))) {
    hash.update(chunk);
    if (performance.now() - resumed < BUSY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    resumed = performance.now();
  }
  return { name: file.name, bytes: file.size, sha256: bytesToHex(hash.digest()) };
}
