// Finds or installs what a build needs. Nothing here needs root.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import {
  attempt,
  cache,
  filesUnder,
  output,
  putFirstOnPath,
  root,
  run,
  runAsync,
  stop,
  which,
  windows,
} from "./run.js";

export const WASM = "wasm32-unknown-unknown";
/** conda-forge's compiler and wasm library must be of one version. */
const CONDA_RUST = "1.96.0";

export async function setUpToolchain() {
  setUpCompilers();
  await installPackages();
}

export function setUpCompilers() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    stop(`Building needs Node 20.19 or later, and this is ${process.version}. See https://nodejs.org.`);
  }
  findRust();
}

/** @param {string[]} files @returns {string} */
function hashOf(...files) {
  const texts = files.map((file) => readFileSync(path.join(root, file), "utf8"));
  return createHash("sha256").update(texts.join("")).digest("hex");
}

export async function installPackages() {
  const wanted = hashOf("package-lock.json");
  const stamp = path.join(root, "node_modules", ".lock-hash");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  // A surrounding `npm install --global` or `npm pack --dry-run` passes its flags on to this one.
  const local = ["--global=false", "--location=project", "--dry-run=false", "--include=dev"];
  await runAsync("npm", ["ci", "--ignore-scripts", ...local], { isSpare: true });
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

/** @param {string} lockFile @returns {string} */
function bindgenVersion(lockFile) {
  const lock = readFileSync(path.join(root, lockFile), "utf8");
  return /name = "wasm-bindgen-shared"\r?\nversion = "(.+)"/.exec(lock)?.[1] ?? "";
}

/** Gives the program in scripts/bindgen, which is built once for each version of its source.
 * @returns {Promise<string>} */
export async function findBindgen() {
  const version = bindgenVersion("Cargo.lock");
  if (bindgenVersion("scripts/bindgen/Cargo.lock") !== version) {
    stop(`scripts/bindgen/Cargo.toml and its lock file must name wasm-bindgen-cli-support ${version}.`);
  }
  const hash = hashOf("scripts/bindgen/Cargo.lock", "scripts/bindgen/main.rs");
  const prefix = path.join(cache, `bindgen-${hash.slice(0, 12)}`);
  const program = path.join(prefix, "bin", windows ? "bindgen.exe" : "bindgen");
  if (existsSync(program)) return program;
  console.error("Building wasm-bindgen's generator too. The first build takes a few minutes.");
  const target = path.join(prefix, "target");
  const install = ["install", "--quiet", "--debug", "--locked", "--path", "scripts/bindgen"];
  // The core ends its build on one core, so the generator waits for the other one.
  await runAsync("cargo", [...install, "--root", prefix, "--target-dir", target], { isSpare: true });
  rmSync(target, { recursive: true, force: true });
  return program;
}

/** Only the tests that run Rust in a browser need the whole of wasm-bindgen's command. */
export function setUpTestRunner() {
  const version = bindgenVersion("Cargo.lock");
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
  const present = () => output("rustfmt", ["--version"]) && output("cargo", ["clippy", "--version"]);
  if (present()) return;
  attempt("rustup", ["component", "add", "rustfmt", "clippy"]);
  if (!present()) stop("rustfmt or clippy is missing. Run\n  rustup component add rustfmt clippy");
}

/** `cargo fmt` would miss the modules that a macro declares. @param {string[]} flags */
export function runRustfmt(...flags) {
  const files = ["src", "tests", "scripts"]
    .flatMap(filesUnder)
    .filter((file) => file.endsWith(".rs") && !file.includes("/target/"));
  run("rustfmt", ["--edition", "2024", ...flags, ...files]);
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
