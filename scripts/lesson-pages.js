// Writes a static page for each lesson to dist/learn, with its preview picture, and the sitemap.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root, runPackage } from "./run.js";

/** The command serves the site here. */
const LOCAL = "http://127.0.0.1:8420/";

/** A sitemap and a preview picture need the site's public address. @returns {string | undefined} */
export function siteAddress({ SITE_URL, GITHUB_REPOSITORY } = process.env) {
  if (SITE_URL) return new URL(SITE_URL.replace(/\/?$/, "/")).href;
  const [owner, name] = GITHUB_REPOSITORY?.split("/") ?? [];
  const host = `${owner}.github.io`.toLowerCase();
  return name && `https://${host}/${name.toLowerCase() === host ? "" : `${name}/`}`;
}

/** @param {string[]} addresses */
function sitemap(addresses) {
  const urls = addresses.map((address) => `<url><loc>${address.replaceAll("&", "&amp;")}</loc></url>\n`);
  const urlset = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${urls.join("")}</urlset>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${urlset}\n`;
}

export async function buildLessonPages() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--mode", "pages"]);
  const read = (/** @type {string} */ name) => readFileSync(path.join(root, name));
  const inSite = (/** @type {string[]} */ ...names) => path.join(root, "dist", ...names);
  /** @type {typeof import("../www/hosts/static/pages.tsx")} */
  const { staticPages, STYLE } = await import(pathToFileURL(path.join(root, "build/pages/pages.js")).href);
  const [core, site] = [await WebAssembly.compile(read("build/wasm/core_bg.wasm")), siteAddress()];
  const pages = await staticPages(core, (name) => read(`www/samples/${name}`), site);
  // On a fresh machine, the packages are installed only after this script has been loaded.
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  await initWasm(readFileSync(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
  const font = { fontBuffers: [read("www/font/inter.woff2")] };
  for (const { folder, html, preview } of pages) {
    mkdirSync(inSite(folder), { recursive: true });
    writeFileSync(inSite(folder, "index.html"), html);
    writeFileSync(inSite(folder, "preview.png"), new Resvg(preview, { font }).render().asPng());
  }
  writeFileSync(inSite("learn/style.css"), STYLE);
  for (const file of ["www/font/inter.woff2", "www/icon.svg"])
    copyFileSync(path.join(root, file), inSite("learn", path.basename(file)));
  writeFileSync(
    inSite("sitemap.xml"),
    sitemap(["", ...pages.map(({ folder }) => folder)].map((folder) => (site ?? LOCAL) + folder)),
  );
}
