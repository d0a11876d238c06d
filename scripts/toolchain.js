// Finds or installs what a build needs. Nothing here needs root.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import {
  attempt,
  cache,
  hashOf,
  installFromConda,
  output,
  putFirstOnPath,
  root,
  runAsync,
  stop,
  which,
  windows,
} from "./run.js";

export const WASM = "wasm32-unknown-unknown";
/** conda-forge's compiler and wasm library must be of one version. */
const CONDA_RUST = "1.96.0";
export const NODE_VERSIONS = "Node 20.19+, 22.12+ or 24+";

/** Vite and Vitest set these limits in their `engines`. @param {string} version @returns {boolean} */
export function canBuildOn(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major >= 24;
}

export async function setUpToolchain() {
  setUpCompilers();
  await installPackages();
}

export function setUpCompilers() {
  if (!canBuildOn(process.versions.node)) {
    stop(`Building needs ${NODE_VERSIONS}, and this is ${process.version}. See https://nodejs.org.`);
  }
  findRust();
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
    installFromConda(prefix, `rust=${CONDA_RUST}`, `rust-std-${WASM}=${CONDA_RUST}`);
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

/** Returns the program of a crate in scripts/, which is built once for each version of its source.
 * @param {"bindgen" | "test-runner"} name @returns {Promise<string>} */
export async function builtTool(name) {
  const [folder, version] = [`scripts/${name}`, bindgenVersion("Cargo.lock")];
  if (bindgenVersion(`${folder}/Cargo.lock`) !== version) {
    stop(`${folder}/Cargo.toml and its lock file must name version ${version} of wasm-bindgen.`);
  }
  const prefix = path.join(cache, `${name}-${hashOf(`${folder}/Cargo.lock`, `${folder}/main.rs`)}`);
  const program = path.join(prefix, "bin", windows ? `${name}.exe` : name);
  if (existsSync(program)) return program;
  console.error(`Building ${folder}. This takes a few minutes, once.`);
  const target = path.join(prefix, "target");
  const install = ["install", "--quiet", "--debug", "--locked", "--path", folder];
  // The core ends its build on one core, so the tool waits for the other one.
  await runAsync("cargo", [...install, "--root", prefix, "--target-dir", target], { isSpare: true });
  rmSync(target, { recursive: true, force: true });
  return program;
}
