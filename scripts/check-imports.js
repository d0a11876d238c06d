// Checks that imports go one way and form no cycle, and that only the hosts reach for the page's address.
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { filesUnder, root, stop } from "./run.js";
import { rustImports } from "./rust-imports.js";
import { readTypeScript } from "./typescript-imports.js";

/** A layer is a folder or a file. It imports only from itself and from those before it. */
const ORDERS = {
  src: "list text stats input input/parse input/gather input/build input/infer metrics model views resample learn analyses charts export api wasm lib containers",
  www: "core samples state io worker session widgets panels pages hosts",
};
const LAYERS = Object.entries(ORDERS).flatMap(([top, order]) =>
  order.split(" ").map((name) => `${top}/${name}`),
);
const OPEN_TO_BIN = ["bin", "www/core", "www/samples", "www/state", "www/io"];

/** @param {string} file @returns {string | undefined} */
function layerOf(file) {
  return [...LAYERS, "bin"].findLast((layer) => file.startsWith(`${layer}/`) || file === `${layer}.rs`);
}

/** @param {string} from @param {string} to @returns {boolean} */
function mayImport(from, to) {
  if (from === "bin") return OPEN_TO_BIN.includes(to);
  return to !== "bin" && LAYERS.indexOf(to) <= LAYERS.indexOf(from);
}

/** @param {Map<string, Set<string>>} imports @returns {string[]} */
function cycles(imports) {
  const seen = new Set();
  /** @param {string} file @param {string[]} trail @returns {string[]} */
  function visit(file, trail) {
    if (trail.includes(file)) return [`Cycle: ${[...trail.slice(trail.indexOf(file)), file].join(" -> ")}`];
    if (seen.has(file)) return [];
    seen.add(file);
    const others = [...(imports.get(file) ?? [])].filter((other) => other !== file);
    return others.flatMap((other) => visit(other, [...trail, file]));
  }
  return [...imports.keys()].flatMap((file) => visit(file, []));
}

/** @param {Record<string, string>} sources each file's text, by its path @returns {string[]} */
export function importFaults(sources) {
  const files = Object.keys(sources);
  const faults = [];
  const imports = new Map();
  for (const [file, text] of Object.entries(sources)) {
    const { imported, globals } = file.endsWith(".rs")
      ? { imported: rustImports(file, text, files), globals: [] }
      : readTypeScript(file, text, files);
    imports.set(file, imported);
    const from = layerOf(file);
    if (!from) faults.push(`${file} is in no folder that scripts/check-imports.js puts in order.`);
    for (const other of imported) {
      const to = layerOf(other);
      if (from && to && !mayImport(from, to)) faults.push(`${file} may not import ${other}.`);
    }
    if (file.startsWith("www/") && from !== "www/hosts") {
      for (const name of globals) faults.push(`${file} uses ${name}, which only www/hosts may.`);
    }
  }
  return [...faults, ...cycles(imports)];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = ["src", "www", "bin"].flatMap(filesUnder).filter((file) => /\.(rs|[jt]sx?)$/.test(file));
  const faults = importFaults(
    Object.fromEntries(files.map((file) => [file, readFileSync(path.join(root, file), "utf8")])),
  );
  if (faults.length) stop(faults.join("\n"));
}
