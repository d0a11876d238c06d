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
export const MOST_BYTES = 1e9;
export const MOST_PACKED_BYTES = 3e8;

export interface Saved {
  files: File[];
  /** A file that was saved from Learn has no state. Its files, if any, are a lecturer's lesson and its data. */
  state: Stored | null;
  /** The file opens on this link. */
  start?: string;
}

export const TOO_LARGE = inputError(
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

/** Returns a file gzipped, in Base64. */
type Pack<Content> = (file: Content) => Promise<string>;

export const packFile: Pack<File> = async (file) =>
  toBase64(await gzipped(file, { left: MOST_PACKED_BYTES }));

/** Returns `page`, the explorer as one HTML page, with a new block of JSON. */
export async function packSaved<Content extends Pick<File, "name" | "size">>(
  page: string,
  { files, state, start }: Omit<Saved, "files"> & { files: Content[] },
  pack: Pack<Content>,
): Promise<string[]> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw TOO_LARGE;
  // Every "<" is escaped, so that no file name can close the script element. Base64 needs no escapes.
  const json = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");
  const block = [json({ format: FORMAT, start, state }).slice(0, -1), ',"files":['];
  let packedBytes = 0;
  for (const [at, file] of files.entries()) {
    const gzip = await pack(file);
    packedBytes += 0.75 * gzip.length;
    if (packedBytes > MOST_PACKED_BYTES) throw TOO_LARGE;
    block.push(`${at > 0 ? "," : ""}{"name":${json(file.name)},"gzip":"`, gzip, '"}');
  }
  const from = page.indexOf(OPENING) + OPENING.length;
  return [page.slice(0, from), ...block, "]}", page.slice(page.indexOf(CLOSING, from))];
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
