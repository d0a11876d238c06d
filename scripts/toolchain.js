// Finds or installs what a build needs. Nothing here needs root.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { attempt, cache, output, putFirstOnPath, root, run, stop, which } from "./run.js";

export const WASM = "wasm32-unknown-unknown";
/** conda-forge's compiler and wasm library must be of one version. */
const CONDA_RUST = "1.96.0";

export function setUpToolchain() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    stop(`Building needs Node 20.19 or later, and this is ${process.version}. See https://nodejs.org.`);
  }
  installPackages();
  findRust();
  findWasmBindgen();
}

function installPackages() {
  const lock = readFileSync(path.join(root, "package-lock.json"));
  const wanted = createHash("sha256").update(lock).digest("hex");
  const stamp = path.join(root, "node_modules", ".lock-hash");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  // A surrounding `npm install --global` or `npm pack --dry-run` passes its flags on to this one.
  const local = ["--global=false", "--location=project", "--dry-run=false", "--include=dev"];
  run("npm", ["ci", "--ignore-scripts", ...local]);
  writeFileSync(stamp, wanted);
}

/** @returns {boolean} */
function hasWasmTarget() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", WASM]);
  return folder !== undefined && existsSync(folder);
}

function findRust() {
  if (hasWasmTarget()) return;
  const prefix = path.join(cache, `rust-${CONDA_RUST}`);
  if (!existsSync(path.join(prefix, "lib", "rustlib", WASM))) {
    if (which("rustup") && attempt("rustup", ["target", "add", WASM]) && hasWasmTarget()) return;
    installFromConda(prefix, [`rust=${CONDA_RUST}`, `rust-std-${WASM}=${CONDA_RUST}`]);
  }
  putFirstOnPath(path.join(prefix, "bin"));
  if (!hasWasmTarget()) {
    stop(
      `Rust's WebAssembly target is missing. Install Rust from https://rustup.rs, then run\n` +
        `  rustup target add ${WASM}\nWhere rustup cannot download, install micromamba and try again.`,
    );
  }
}

function findWasmBindgen() {
  const lock = readFileSync(path.join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(lock)?.[1] ?? "";
  const prefix = path.join(cache, `wasm-bindgen-${version}`);
  putFirstOnPath(path.join(prefix, "bin"));
  if (output("wasm-bindgen", ["--version"])?.split(" ")[1] === version) return;
  console.error(`Building wasm-bindgen ${version}. This takes a few minutes, once.`);
  const install = ["install", "wasm-bindgen-cli", "--version", version];
  if (!attempt("cargo", [...install, "--root", prefix])) {
    stop(
      `wasm-bindgen did not build. It needs a C compiler. Install one, then run\n  cargo ${install.join(" ")}`,
    );
  }
}

export function setUpLinters() {
  const present = () => output("cargo", ["fmt", "--version"]) && output("cargo", ["clippy", "--version"]);
  if (present()) return;
  attempt("rustup", ["component", "add", "rustfmt", "clippy"]);
  if (!present()) stop("rustfmt or clippy is missing. Run\n  rustup component add rustfmt clippy");
}

/** A tool from PATH, else from conda-forge, else from PyPI.
 * @param {string} name @param {string} pypiName @returns {string} */
export function findTool(name, pypiName) {
  const prefix = path.join(cache, name);
  putFirstOnPath(path.join(prefix, "bin"));
  if (!which(name)) installFromConda(prefix, [name]);
  if (!which(name)) attempt("python3", ["-m", "pip", "install", "--quiet", "--target", prefix, pypiName]);
  return which(name) ?? stop(`${name} is missing. Install it, or Python 3 with pip, and try again.`);
}

/** @param {string} prefix @param {string[]} packages */
function installFromConda(prefix, packages) {
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) return;
  console.error(`Installing ${packages.join(", ")} from conda-forge.`);
  attempt(conda, ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
}
