// Builds <roc-explorer> as one script with everything inside, with its types and its example page.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root, runPackage, stop } from "./run.js";

/** A media query counts this many pixels to a rem, whatever the page's font. */
const QUERY_REM = 16;
/** An element has no height to follow, so it is laid out as in a window of this height. */
const HEIGHT_PX = 560;

/** The site's styles refer to the window and the page's root. The element's must refer to the element.
 * @param {string} css minified @returns {string} */
export function scoped(css) {
  const inPixels = (/** @type {string} */ query) =>
    query.replace(/([\d.]+)rem/g, (_, rem) => `${rem * QUERY_REM}px`);
  const units = /(?<![\w.#-])(-?[\d.]+)(rem|vw|[sd]?vh)\b/g;
  const result = css
    .replace(/@media ?\(prefers-color-scheme: ?dark\)\{:root(\{.*?\})\}/g, ".root.dark$1")
    .replace(/@media ?(\([^{]*width[^{]*)/g, (_, query) => `@container explorer ${inPixels(query)}`)
    .replaceAll(":root", ".root")
    .replace(units, (_, size, unit) =>
      unit === "rem"
        ? `calc(${size}*var(--rem))`
        : unit === "vw"
          ? `${size}cqw`
          : `${(size * HEIGHT_PX) / 100}px`,
    );
  // Printing means the same for the element as for the window.
  const unscoped = /@media(?! print\{)[^{]*/.exec(result);
  if (unscoped) stop(`The element cannot follow this rule: ${unscoped}`);
  return result;
}

export function buildElement() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--mode", "element"]);
  const place = (/** @type {string} */ name) => path.join(root, name);
  const style = JSON.stringify(scoped(readFileSync(place("build/element/page.css"), "utf8")));
  const script = readFileSync(place("build/element/page.js"), "utf8").replace("ELEMENT_STYLE", () => style);
  writeFileSync(place("dist/element.js"), script);
  copyFileSync(place("www/hosts/element/types.d.ts"), place("dist/element.d.ts"));
  copyFileSync(place("www/hosts/element/example.html"), place("dist/element.html"));
  copyFileSync(place("www/samples/spam.csv"), place("dist/element-example.csv"));
}
