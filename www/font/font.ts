// The font is loaded by script, because a shadow root cannot declare one, and a canvas does not wait for one.
import { fetchPart } from "../core/module.ts";
import url from "./inter.woff2?url";

let loading: Promise<unknown> | undefined;
export let isFontSettled = false;

/** The name is the font's own in this product, so that an element changes no text of the page around it. */
async function load(): Promise<void> {
  const bytes = await (await fetchPart(url)).arrayBuffer();
  document.fonts.add(await new FontFace("BundledInter", bytes, { weight: "400 700" }).load());
}

/** Resolves when the font is ready or has failed. After a failure, the system's font stays. */
export function loadFont(): Promise<unknown> {
  loading ??= load()
    .catch(() => {})
    .then(() => {
      isFontSettled = true;
    });
  return loading;
}
