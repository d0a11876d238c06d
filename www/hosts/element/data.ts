// The host's data becomes a source, which no later change by the host can reach.
import { explained, type InputError, inputError } from "../../core/core.ts";
import { columnsParts } from "../../io/writers/columns.ts";
import type { Columns, Data } from "./types.d.ts";

export type Source =
  { address: string } | { files: File[] } | { parts: Uint8Array<ArrayBuffer>[] } | { error: InputError };

/** A setter that throws would stop the host's rendering, so a mistake is kept until the source is read. */
export function sourceOf(data: Data | null): Source | null {
  if (!data) return null;
  if (typeof data === "string" || data instanceof URL) return { address: String(data) };
  if (data instanceof Blob) return { files: [data instanceof File ? data : new File([data], "data")] };
  if (data instanceof FileList || (Array.isArray(data) && data.every((item) => item instanceof File)))
    return data.length > 0 ? { files: [...data] } : null;
  try {
    return { parts: columnsParts(data as Columns).map((part) => part.slice()) };
  } catch (thrown) {
    return { error: explained(thrown) };
  }
}

async function download(address: string): Promise<File> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) {
    const message = `This could not be fetched${response ? ` (status ${response.status})` : ""}.`;
    const advice =
      "Check the address. A file on another site needs CORS, and a page on a disk can fetch none.";
    throw inputError(address.slice(0, 200), message, advice);
  }
  const name = response.url.startsWith("http") && new URL(response.url).pathname.split("/").at(-1);
  return new File([await response.blob()], name || "data");
}

export async function filesOf(source: Source): Promise<File[]> {
  if ("error" in source) throw source.error;
  if ("address" in source) return [await download(source.address)];
  return "files" in source ? source.files : [new File(source.parts, "data")];
}
