// Builds <roc-explorer> as one script with everything inside, with its types and its example page.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root, runPackage } from "./run.js";

export function buildElement() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--mode", "element"]);
  const place = (/** @type {string} */ name) => path.join(root, name);
  const style = JSON.stringify(readFileSync(place("build/element/page.css"), "utf8"));
  const script = readFileSync(place("build/element/page.js"), "utf8").replace("ELEMENT_STYLE", () => style);
  // A server that renders a page has no custom elements, and a notebook runs this script once for each widget.
  const isNeeded = 'globalThis.customElements && !customElements.get("roc-explorer")';
  writeFileSync(place("dist/element.js"), `if (${isNeeded}) {\n${script}\n}\n`);
  copyFileSync(place("www/hosts/element/types.d.ts"), place("dist/element.d.ts"));
  copyFileSync(place("www/hosts/element/example.html"), place("dist/element.html"));
  copyFileSync(place("www/samples/spam.csv"), place("dist/element-example.csv"));
}
