// The roc-explorer command serves the files that it was given in a folder whose name is a secret token.

import { fetchFile } from "../samples/examples.ts";

const list = document.querySelector<HTMLMetaElement>('meta[name="served-files"]')?.content;

/** Returns nothing if the page came with no files. */
export function servedFiles(): Promise<File[]> | undefined {
  if (!list) return undefined;
  const names: string[] = JSON.parse(decodeURIComponent(list));
  return Promise.all(names.map((name, index) => fetchFile(`files/${index}`, name)));
}

/** A link is made for other people, who could read the files if it held the token. */
export function addressWithoutToken(): URL {
  return new URL(list ? `../${location.search}${location.hash}` : location.href, location.href);
}
