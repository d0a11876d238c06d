// These paths are relative to build/command, where the build puts this file.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const PACKAGE = path.join(ROOT, "package.json");
const SITE = path.join(ROOT, "dist");

/** Returns each file of the site by its address. */
export function siteFiles(folders = ["assets", "learn"]): Map<string, string> {
  const inside = (folder: string): string[] =>
    readdirSync(path.join(SITE, folder), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? inside(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  const addresses = ["index.html", "sitemap.xml", ...folders.flatMap(inside)];
  return new Map(addresses.map((address) => [`/${address}`, path.join(SITE, address)]));
}

export function onePage(): string {
  return readFileSync(path.join(SITE, "assets", "one-page.txt"), "utf8");
}

let compiled: WebAssembly.Module | undefined;

/** The command runs the same module as the page. */
export function fullModule(): WebAssembly.Module {
  if (compiled) return compiled;
  const file = [...siteFiles(["assets"]).values()].find((file) => /core_bg-[^/\\]*\.wasm$/.test(file));
  compiled = new WebAssembly.Module(readFileSync(file ?? "core_bg.wasm"));
  return compiled;
}
