// Builds the wasm module into build/wasm, the site into dist and the command into build/command.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildOnePage } from "./one-page.js";
import { root, run, runPackage, stop } from "./run.js";
import { setUpToolchain, WASM } from "./toolchain.js";

const folder = path.join(root, "build", "wasm");

/** Gives its glue. @param {string} profile @param {string[]} flags @param {string} into @returns {string} */
function buildModule(profile, flags, into) {
  run("cargo", ["build", "--profile", profile, "--locked", "--target", WASM, ...flags]);
  const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const compiled = path.join(target, WASM, profile, "roc_explorer.wasm");
  const options = [
    compiled,
    "--out-dir",
    into,
    "--out-name",
    "core",
    "--remove-name-section",
    "--remove-producers-section",
  ];
  run("wasm-bindgen", [...options, "--target", "web"]);
  run("wasm-bindgen", [...options, "--target", "no-modules", "--no-typescript"]);
  return readFileSync(path.join(into, "core.js"), "utf8");
}

function buildWasm() {
  const [glue, small] = [buildModule("release", [], folder), path.join(folder, "small")];
  if (buildModule("small", ["--no-default-features"], small) !== glue) {
    stop("The two builds of the core must have the same imports and exports, since they share one glue.");
  }
  renameSync(path.join(small, "core_bg.wasm"), path.join(folder, "small_bg.wasm"));

  // wasm-bindgen's glue serves one instance. Inside a function it serves any number, so each analysis
  // gets a heap of its own, which goes when the analysis does and cannot be harmed by another's panic.
  writeFileSync(
    path.join(folder, "glue.js"),
    `export function newGlue() {\n${glue}\nreturn wasm_bindgen;\n}\n`,
  );
  writeFileSync(
    path.join(folder, "glue.d.ts"),
    'export function newGlue(): typeof import("./core.js") & typeof import("./core.js").default;\n',
  );
}

setUpToolchain();
buildWasm();
runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn"]);
buildOnePage();
runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--config", "bin/vite.config.ts"]);
