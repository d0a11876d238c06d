// Builds the core and the containers module into build/wasm. Each build writes every file anew, so none can inherit another's module.
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { writeOpening } from "./opening.js";
import { root, runAsync } from "./run.js";
import { builtTool, installPackages, setUpCompilers, WASM } from "./toolchain.js";

const CORE = "roc_explorer.wasm";
const folder = path.join(root, "build", "wasm");

/** Gives the folder of compiled files. @param {string} profile @param {string[]} command @returns {Promise<string>} */
async function compile(profile, ...command) {
  await runAsync("cargo", [...command, "--profile", profile, "--locked", "--target", WASM]);
  const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  return path.join(target, WASM, profile === "dev" ? "debug" : profile);
}

/** @param {string} bindgen @param {string} compiled @param {string} name */
async function bind(bindgen, compiled, name) {
  const into = path.join(folder, name);
  await runAsync(bindgen, ["no-modules", compiled, into]);
  return { module: path.join(into, "core_bg.wasm"), glue: readFileSync(path.join(into, "core.js"), "utf8") };
}

/** Only "both" builds the viewer. In the other kinds, the full module of that profile stands in for it.
 * @param {"both" | "release" | "dev"} kind */
export async function buildWasm(kind) {
  setUpCompilers();
  const [compiled, bindgen] = await Promise.all([
    compile(kind === "dev" ? "dev" : "release", "build", "--workspace"),
    builtTool("bindgen"),
    installPackages(),
  ]);
  const [full, ownViewer] = await Promise.all([
    bind(bindgen, path.join(compiled, CORE), "full"),
    kind === "both" &&
      // Cargo optimises across crates only for a lone cdylib. That shrinks the viewer, but would grow the whole core.
      compile("viewer", "rustc", "--lib", "--crate-type", "cdylib", "--no-default-features").then((small) =>
        bind(bindgen, path.join(small, CORE), "viewer"),
      ),
    // Only this target writes its types as a module, core.d.ts.
    runAsync(bindgen, ["web", path.join(compiled, CORE), folder]),
    bind(bindgen, path.join(compiled, "containers_wasm.wasm"), "containers").then(writeContainersScript),
  ]);
  const viewer = ownViewer || full;
  copyFileSync(full.module, path.join(folder, "core_bg.wasm"));
  copyFileSync(viewer.module, path.join(folder, "viewer_bg.wasm"));
  writeFileSync(path.join(folder, "glue.js"), asFunction(full.glue));
  writeFileSync(path.join(folder, "viewer.js"), asFunction(viewer.glue));
  await writeDerivedFiles();
}

/** wasm-bindgen's glue serves one instance. Inside a function it serves any number, so each analysis
 * gets a heap of its own, which goes when the analysis does and cannot be harmed by another's panic.
 * @param {string} glue */
function asFunction(glue) {
  return `export function newGlue() {\n${glue}\nreturn wasm_bindgen;\n}\n`;
}

/** The module travels inside its reader's script, which every host can already load. Base64 would spoil
 * a server's compression, so the module is compressed first. @param {{ module: string, glue: string }} bound */
function writeContainersScript({ module, glue }) {
  const packed = gzipSync(readFileSync(module), { level: 9 }).toString("base64");
  writeFileSync(
    path.join(folder, "containers.js"),
    `${asFunction(glue)}export const GZIPPED = "${packed}";\n`,
  );
  writeFileSync(
    path.join(folder, "containers.d.ts"),
    `export const GZIPPED: string;
export function newGlue(): ((options: { module_or_path: BufferSource }) => Promise<unknown>) & {
  read(bytes: Uint8Array, file: string, sheet: string | undefined, output: object): void;
  GzipText: new () => { push(chunk: Uint8Array | undefined, output: object): void };
};\n`,
  );
}

/** Writes the glue's types, and the core's catalog as named constants, so that a bundle holds only those it uses. */
async function writeDerivedFiles() {
  const write = (/** @type {string} */ name, /** @type {string[]} */ ...lines) =>
    writeFileSync(path.join(folder, name), `${lines.join("\n")}\n`);
  write(
    "glue.d.ts",
    'export function newGlue(): typeof import("./core.js") & typeof import("./core.js").default;',
  );
  write("viewer.d.ts", 'export { newGlue } from "./glue.js";');
  const core = (await import(pathToFileURL(path.join(folder, "glue.js")).href)).newGlue();
  core.initSync({ module: readFileSync(path.join(folder, "core_bg.wasm")) });
  writeOpening(core, folder);
  const { catalog } = new core.Session().query({ catalog: null });
  const names = Object.keys(catalog);
  // The charts are listed in several modules, so only the catalog knows them all.
  const charts = catalog.CHARTS.map((/** @type {{ id: string }} */ { id }) => `"${id}"`);
  appendFileSync(path.join(folder, "core.d.ts"), `export type ChartName = ${charts.join(" | ")};\n`);
  write("catalog.js", ...names.map((name) => `export const ${name} = ${JSON.stringify(catalog[name])};`));
  write(
    "catalog.d.ts",
    ...names.map((name) => `export const ${name}: import("./core.js").Catalog["${name}"];`),
  );
}
