// Runs the formatters and the linters. Each has a pinned version and one source.
import { existsSync } from "node:fs";
import path from "node:path";
import { programFromPyPI } from "./python.js";
import { attempt, cache, installFromConda, output, run, runPackage, skip, stop, windows } from "./run.js";
import { WASM } from "./toolchain.js";

const ACTIONLINT = "1.7.12";
const BIOME = "@biomejs/biome/bin/biome";
/** `cargo fmt` reaches only the crates of the workspace. */
const OTHER_RUST = [
  "scripts/bindgen/main.rs",
  "scripts/test-runner/main.rs",
  "tests/fuzz/targets/delimited.rs",
  "tests/fuzz/targets/json.rs",
];

/** @param {string[]} flags */
function runRustfmt(...flags) {
  const isInstalled = () => output("rustfmt", ["--version"]) && output("cargo", ["clippy", "--version"]);
  if (!isInstalled()) attempt("rustup", ["component", "add", "rustfmt", "clippy"]);
  if (!isInstalled()) stop("rustfmt or clippy is missing. Run\n  rustup component add rustfmt clippy");
  run("cargo", ["fmt", "--all", "--", ...flags, ...OTHER_RUST]);
}

/** @param {string} name @param {string[]} args */
function runFromPyPI(name, args, packageName = name) {
  const program = programFromPyPI(name, packageName);
  if (program) run(program, args);
  else skip(`The checks of ${name}`, "Python 3.10 or later, with venv");
}

function runActionlint() {
  const prefix = path.join(cache, `actionlint-${ACTIONLINT}`);
  const program = path.join(prefix, windows ? "Library/bin/actionlint.exe" : "bin/actionlint");
  if (!existsSync(program)) installFromConda(prefix, `actionlint=${ACTIONLINT}`);
  // actionlint would also run any shellcheck and pyflakes that it finds, and those are not pinned.
  if (existsSync(program)) run(program, ["-shellcheck=", "-pyflakes="]);
  else skip("The checks of the workflows", "micromamba, mamba or conda");
}

export function format() {
  runRustfmt();
  runFromPyPI("ruff", ["format", "--quiet"]);
  runPackage(BIOME, ["check", "--write"]);
}

export function lint() {
  runRustfmt("--check");
  const onWasm = [
    ["--all-targets"],
    ["--no-default-features"],
    ["--package", "containers", "--package", "containers-wasm"],
  ];
  // The native module keeps to Python's stable ABI, so it can be checked with no Python.
  Object.assign(process.env, { PYO3_NO_PYTHON: "1", PYO3_BUILD_EXTENSION_MODULE: "1" });
  for (const flags of [
    ["--all-targets", "--all-features"],
    ...onWasm.map((flags) => [...flags, "--target", WASM]),
  ]) {
    run("cargo", ["clippy", "--quiet", "--locked", ...flags, "--", "-D", "warnings"]);
  }
  delete process.env.PYO3_NO_PYTHON;
  runFromPyPI("ast-grep", ["scan", "--rule", "scripts/layers.yml", "src"], "ast-grep-cli");
  runPackage(BIOME, ["ci", "--error-on-warnings"]);
  runPackage("typescript/bin/tsc", []);
  runFromPyPI("ruff", ["check"]);
  runFromPyPI("ruff", ["format", "--check"]);
  runActionlint();
}
