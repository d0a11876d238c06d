// Runs the functions of paths.rs in Node, each with and without its fast path.
import { readFileSync } from "node:fs";
import path from "node:path";
import { root, run } from "../scripts/run.js";
import { WASM } from "../scripts/toolchain.js";

/** The module needs none of the bindings that it imports. @param {string} file
 * @returns {(name: string, isFast: boolean) => import("./peers.js").Timed} */
export function timerOf(file) {
  const unused = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)), unused);
  return (name, isFast) => {
    const start = performance.now();
    /** @type {(isFast: boolean) => void} */ (exports[name])(isFast);
    return { seconds: (performance.now() - start) / 1000, values: [] };
  };
}

/** @returns {string} */
export function buildPaths() {
  run("cargo", ["build", "--release", "--locked", "--target", WASM, "--example", "paths"]);
  return path.resolve(
    root,
    process.env.CARGO_TARGET_DIR ?? "target",
    WASM,
    "release",
    "examples",
    "paths.wasm",
  );
}
