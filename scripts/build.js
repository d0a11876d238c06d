// Builds the wasm module into build/wasm, the site into dist and the command into build/command.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildOnePage } from "./one-page.js";
import { root, run, runPackage } from "./run.js";
import { setUpToolchain, WASM } from "./toolchain.js";

function buildWasm() {
  run("cargo", ["build", "--release", "--locked", "--target", WASM]);
  const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const folder = path.join(root, "build", "wasm");
  const compiled = path.join(target, WASM, "release", "roc_explorer.wasm");
  const options = [compiled, "--out-dir", folder, "--remove-name-section", "--remove-producers-section"];
  run("wasm-bindgen", [...options, "--target", "web", "--out-name", "core"]);
  run("wasm-bindgen", [...options, "--target", "no-modules", "--out-name", "core", "--no-typescript"]);

  // wasm-bindgen's glue serves one instance. Inside a function it serves any number, so each analysis
  // gets a heap of its own, which goes when the analysis does and cannot be harmed by another's panic.
  const glue = readFileSync(path.join(folder, "core.js"), "utf8");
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
