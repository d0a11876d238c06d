// After the site has been updated, only a reload can fetch its new parts. The analysis waits in the browser's
// cache during that reload, and is deleted from there as the next page starts.

import { inputError } from "../core/core.ts";
import { fetchPart } from "../core/module.ts";
import type { Saved } from "../io/saved.ts";

const CACHE = "roc-explorer-reload";
const key = (name: string | number): string => `kept/${name}`;

const NOT_KEPT = inputError(
  "",
  "The browser could not store your data, so the page was not reloaded.",
  "Free some disk space, or allow this site to store data, and try again. A plain reload would close your data.",
);

export async function reloadKeeping({ files, state }: Saved): Promise<void> {
  // A reload without a connection would leave an error page.
  await fetchPart(location.pathname, { cache: "reload" });
  try {
    await keep({ files, state });
  } catch {
    await forget();
    // The address holds the settings, so it can bring back an example, or rows that came in a link.
    if (state?.example === null && !location.hash.includes("&rows=")) throw NOT_KEPT;
  }
  location.reload();
}

async function keep({ files, state }: Saved): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, at) => cache.put(key(at), new Response(file))));
  await cache.put(key("state"), new Response(JSON.stringify(state)));
  sessionStorage.setItem(CACHE, "kept");
}

async function forget(): Promise<void> {
  try {
    await caches.delete(CACHE);
  } catch {
    // A browser that gives no access to its cache holds nothing there.
  }
}

/** Returns what this tab kept before its reload. A call in any tab deletes it. */
export function takeKept(): Promise<Saved> | undefined {
  const take = async (): Promise<Saved> => {
    const cache = await caches.open(CACHE);
    const state: Saved["state"] = await (await cache.match(key("state")))?.json();
    const file = async (name: string, at: number): Promise<File> =>
      new File([(await (await cache.match(key(at)))?.blob()) ?? ""], name);
    return { state, files: await Promise.all(state?.files.map(file) ?? []) };
  };
  try {
    const kept = sessionStorage.getItem(CACHE) ? take() : undefined;
    sessionStorage.removeItem(CACHE);
    Promise.allSettled([kept]).then(forget);
    return kept;
  } catch {
    // A frame from another origin may have no storage.
    return undefined;
  }
}
