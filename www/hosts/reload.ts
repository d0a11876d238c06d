// After the site has been updated, only a reload can fetch its new parts. The analysis waits in the browser's
// cache during that reload, and is deleted from there as the next page starts.

import { fetchPart } from "../core/module.ts";
import type { Saved } from "../io/saved.ts";

const CACHE = "roc-explorer-reload";
const key = (name: string | number): string => `kept/${name}`;

export async function reloadKeeping({ files, state }: Saved): Promise<void> {
  // A reload without a connection would leave an error page.
  await fetchPart(location.pathname, { cache: "reload" });
  // Without the cache, the address still holds the settings.
  await keep({ files, state }).catch(() => {});
  location.reload();
}

async function keep({ files, state }: Saved): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, at) => cache.put(key(at), new Response(file))));
  await cache.put(key("state"), new Response(JSON.stringify(state)));
  sessionStorage.setItem(CACHE, "kept");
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
    Promise.allSettled([kept])
      .then(() => caches.delete(CACHE))
      .catch(() => {});
    return kept;
  } catch {
    // A frame from another origin may have no storage.
    return undefined;
  }
}
