import { inputError } from "../../core/core.ts";
import { columnsFile } from "../../io/writers/columns.ts";
import type { Columns, Data } from "./types.d.ts";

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

export async function filesOf(data: Data): Promise<File[]> {
  if (typeof data === "string" || data instanceof URL) return [await download(String(data))];
  if (data instanceof Blob) return [data instanceof File ? data : new File([data], "data")];
  if (Array.isArray(data) && data.length > 0 && data.every((item) => item instanceof File)) return data;
  return [columnsFile(data as Columns)];
}
