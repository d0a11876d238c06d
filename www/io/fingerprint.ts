import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { chunksOf, sourceOf } from "./source.ts";
import type { Fingerprint } from "./writers/record.ts";

/** The work pauses this often, so that the page stays live. A pause takes 4 ms or more. */
const BUSY_MS = 30;

/** The browser's own hash is many times as fast, but it needs the whole file in memory, and a secure address. */
const MOST_WHOLE_BYTES = 1e9;

async function hashOfWhole(file: File): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
}

async function hashOfChunks(file: File): Promise<Uint8Array> {
  const hash = sha256.create();
  let resumed = performance.now();
  for await (const chunk of chunksOf(sourceOf(file))) {
    hash.update(chunk);
    if (performance.now() - resumed < BUSY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    resumed = performance.now();
  }
  return hash.digest();
}

export async function fingerprint(file: File): Promise<Fingerprint> {
  const whole = file.size <= MOST_WHOLE_BYTES ? await hashOfWhole(file).catch(() => undefined) : undefined;
  return { name: file.name, bytes: file.size, sha256: bytesToHex(whole ?? (await hashOfChunks(file))) };
}
