// Builds the explorer as one page with everything inside. "Save as one HTML file" fills in its block of data.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { noticesComment } from "./notices.js";
import { root, runPackage } from "./run.js";

export function buildOnePage() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--mode", "saved"]);
  const read = (/** @type {string} */ name) => readFileSync(path.join(root, name), "utf8");
  const hash = (/** @type {string} */ text) =>
    `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  // These would end the script, or change how its end is found. They can stand only in strings and comments.
  const script = (read("build/saved/page.js") + noticesComment()).replace(/<(?=\/?script|!--)/gi, "\\x3C");
  const style = read("build/saved/page.css");
  const icon = `data:image/svg+xml,${encodeURIComponent(read("www/icon.svg"))}`;
  const page = read("index.html")
    .replace("script-src 'self'", `script-src ${hash(script)}`)
    .replace("style-src 'self'", `style-src ${hash(style)}`)
    .replace("connect-src 'self'", "connect-src 'none'")
    .replace("img-src 'self'", "img-src")
    .replace(/ <a href="learn\/">.*?neither\./, "")
    .replace(
      /<link rel="icon".*?<\/script>/s,
      () =>
        `<script type="application/json" id="saved"></script>\n<link rel="icon" href="${icon}">\n<style>${style}</style>`,
    )
    .replace(/<\/body>(?=\s*<\/html>\s*$)/, () => `<script>${script}</script>\n</body>`);
  // The name does not end in .html, because the page is of no use without its block of data.
  writeFileSync(path.join(root, "dist/assets/one-page.txt"), page);
}
