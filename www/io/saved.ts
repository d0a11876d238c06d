// A saved file is the whole explorer in one page, with a block of JSON that holds the data and the settings.
// Opening one here only searches its text for that block: nothing in it is parsed as HTML, or run.

import { fromBase64, toBase64 } from "../core/base64.ts";
import { inputError } from "../core/core.ts";
import { isObject } from "../state/guards.ts";
import { BROKEN_LINK, isStored, type Stored } from "../state/stored.ts";

const FORMAT = 1;
const OPENING = '<script type="application/json" id="saved">';
const CLOSING = "</script>";
/** These limits hold before and after compression. The second nearly fills the longest string of a browser. */
const MOST_BYTES = 1e9;
const MOST_PACKED_BYTES = 3e8;

export interface Saved {
  files: File[];
  /** A file that was saved from Learn has no state. Its files, if any, are a lecturer's lesson and its data. */
  state: Stored | null;
  /** The file opens on this link. */
  start?: string;
}

const TOO_LARGE = inputError(
  "",
  "One file holds at most 1 GB of data, and 300 MB after compression.",
  "Share a link, which holds the settings, and send the data in another way.",
);

/** All the files share one byte limit, which `total` counts down. */
async function through(blob: Blob, codec: GenericTransformStream, total: { left: number }): Promise<Blob> {
  const parts: BlobPart[] = [];
  const reader = blob.stream().pipeThrough<Uint8Array<ArrayBuffer>>(codec).getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    total.left -= next.value.length;
    if (total.left < 0) {
      await reader.cancel();
      throw TOO_LARGE;
    }
    parts.push(next.value);
  }
  return new Blob(parts);
}

export async function gzipped(file: File, total: { left: number }): Promise<Uint8Array> {
  return new Uint8Array(await (await through(file, new CompressionStream("gzip"), total)).arrayBuffer());
}

export async function gunzipped(base64: string, name: string, total: { left: number }): Promise<File> {
  return new File(
    [await through(new Blob([fromBase64(base64)]), new DecompressionStream("gzip"), total)],
    name,
  );
}

/** Returns `page`, the explorer as one HTML page, with a new block of JSON. */
export async function packSaved(page: string, { files, state }: Saved, start: string): Promise<string[]> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw TOO_LARGE;
  const [total, held] = [{ left: MOST_PACKED_BYTES }, [] as { name: string; gzip: string }[]];
  for (const file of files) held.push({ name: file.name, gzip: toBase64(await gzipped(file, total)) });
  const from = page.indexOf(OPENING) + OPENING.length;
  // Every "<" is escaped, so that no file name can close the script element.
  const block = JSON.stringify({ format: FORMAT, start, state, files: held }).replaceAll("<", "\\u003c");
  return [page.slice(0, from), block, page.slice(page.indexOf(CLOSING, from))];
}

export function startsLikeSaved(start: string): boolean {
  return /^\s*<!doctype html>/i.test(start) && start.includes(OPENING);
}

export async function unpackSaved(page: string): Promise<Saved> {
  const from = page.indexOf(OPENING) + OPENING.length;
  return unpackBlock(page.slice(from, page.indexOf(CLOSING, from)));
}

function ownBlock(): string {
  return document.getElementById("saved")?.textContent ?? "";
}

export function heldByThisPage(): Promise<Saved> {
  return unpackBlock(ownBlock());
}

/** Returns the link that a saved file opens on. The link comes before the data, which need not be parsed. */
export function startOfThisPage(): string | undefined {
  return /^\{"format":\d+,"start":"(#[^"\\]*)"/.exec(ownBlock())?.[1];
}

async function unpackBlock(block: string): Promise<Saved> {
  try {
    const saved: unknown = JSON.parse(block);
    if (!isObject(saved) || saved.format !== FORMAT || !(saved.state === null || isStored(saved.state)))
      throw BROKEN_LINK;
    const [total, files] = [{ left: MOST_BYTES }, [] as File[]];
    for (const { name, gzip } of saved.files as { name: string; gzip: string }[])
      files.push(await gunzipped(gzip, name, total));
    return { files, state: saved.state, start: String(saved.start) };
  } catch (thrown) {
    throw thrown === TOO_LARGE ? thrown : { ...BROKEN_LINK, advice: "Ask for the file again." };
  }
}
