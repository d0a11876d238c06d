// A link may carry small files. Each is gzipped and in Base64url, and dots separate them.

import { toBase64Url } from "../core/base64.ts";
import { inputError } from "../core/core.ts";
import { BROKEN_LINK } from "../state/stored.ts";
import { gunzipped, gzipped } from "./saved.ts";

/** Browsers take longer links, but many mail and chat programs do not. */
const MOST_LETTERS = 32_000;
const MOST_BYTES = 2e6;

const TOO_LARGE = inputError(
  "",
  "A link holds at most 24 kB of compressed data, which is about 3,000 short rows.",
  "Save one HTML file, or send the data with the link.",
);

export async function packedRows(files: File[]): Promise<string> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw TOO_LARGE;
  const pack = async (file: File) => toBase64Url(await gzipped(file, { left: 2 * MOST_BYTES }));
  const rows = (await Promise.all(files.map(pack))).join(".");
  if (rows.length > MOST_LETTERS) throw TOO_LARGE;
  return rows;
}

export async function unpackedRows(rows: string, names: string[]): Promise<File[]> {
  const [parts, total] = [rows.split("."), { left: MOST_BYTES }];
  const unpack = (name: string, at: number): Promise<File> => gunzipped(parts[at] ?? "", name, total);
  if (parts.length !== names.length) throw BROKEN_LINK;
  return Promise.all(names.map(unpack)).catch(() => Promise.reject(BROKEN_LINK));
}
