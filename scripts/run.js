// Runs other programs from the project's root.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { accessSync, constants, readFileSync } from "node:fs";
import { homedir, setPriority } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const windows = process.platform === "win32";

/** The cache is outside the checkout, so that a fresh clone reuses the tools. */
export const cache =
  process.env.ROC_EXPLORER_CACHE ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"), "roc-explorer");

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** A check is skipped on a computer that lacks its tool, but never in the workflow that deploys.
 * @param {string} checks @param {string} tool */
export function skip(checks, tool) {
  if (process.env.ROC_EXPLORER_NO_SKIPS) stop(`${checks} need ${tool}.`);
  console.error(`${checks} are SKIPPED. They need ${tool}.`);
}

/** Returns a short name for the content of some files. @param {string[]} files @returns {string} */
export function hashOf(...files) {
  const texts = files.map((file) => readFileSync(path.join(root, file), "utf8"));
  return createHash("sha256").update(texts.join("")).digest("hex").slice(0, 12);
}

/** Tells whether the program succeeded. It prints to standard error, which keeps `npm pack`'s output clean.
 * @param {string} program @param {string[]} args @returns {boolean} */
export function attempt(program, args) {
  const shell = windows && program === "npm";
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell }).status === 0;
}

/** @param {string} program @param {string[]} args */
export function run(program, args) {
  if (!attempt(program, args)) stop(`Failed: ${[program, ...args].join(" ")}`);
}

/** Works like `attempt`, while other work goes on. A spare program takes only the cores that others leave idle.
 * @param {string} program @param {string[]} args @returns {Promise<boolean>} */
export async function attemptAsync(program, args, { isSpare = false } = {}) {
  const shell = windows && program === "npm";
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell });
  if (isSpare && child.pid) setPriority(child.pid, 19);
  // When another step fails, this one must not outlive the script.
  const end = () => child.kill();
  process.on("exit", end);
  const [status] = await once(child, "exit").catch(() => []);
  process.off("exit", end);
  return status === 0;
}

/** @param {string} program @param {string[]} args @param {{ isSpare?: boolean }} [options] */
export async function runAsync(program, args, options) {
  if (!(await attemptAsync(program, args, options))) stop(`Failed: ${[program, ...args].join(" ")}`);
}

/** Runs a command of an installed package. @param {string} script @param {string[]} args */
export function runPackage(script, args) {
  run(process.execPath, [path.join(root, "node_modules", script), ...args]);
}

/** Returns what the program printed, or nothing when it failed.
 * @param {string} program @param {string[]} args @returns {string | undefined} */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** Returns the first of these programs on PATH. @param {string[]} names @returns {string | undefined} */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, windows ? `${name}.exe` : name)))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** @param {string} folder */
export function putFirstOnPath(folder) {
  process.env.PATH = `${folder}${path.delimiter}${process.env.PATH}`;
}

/** @param {string[]} packages */
export function installFromDebian(...packages) {
  if (process.getuid?.() !== 0 || !which("apt-get")) return;
  attempt("apt-get", ["update", "-qq"]);
  attempt("apt-get", ["install", "-qq", "-y", ...packages]);
}

/** @param {string} prefix @param {string[]} packages */
export function installFromConda(prefix, ...packages) {
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) return;
  console.error(`Installing ${packages.join(", ")} from conda-forge.`);
  attempt(conda, ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
}
