// Runs other programs from the project's root.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, readdirSync } from "node:fs";
import { homedir, setPriority } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const windows = process.platform === "win32";

/** Outside the checkout, so that a fresh clone reuses the tools. */
export const cache =
  process.env.ROC_EXPLORER_CACHE ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"), "roc-explorer");

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Whether the program succeeded. It prints to standard error, which keeps `npm pack`'s output clean.
 * @param {string} program @param {string[]} args @returns {boolean} */
export function attempt(program, args) {
  const shell = windows && program === "npm";
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell }).status === 0;
}

/** @param {string} program @param {string[]} args */
export function run(program, args) {
  if (!attempt(program, args)) stop(`Failed: ${[program, ...args].join(" ")}`);
}

/** Like `attempt`, but other work goes on. A spare program takes only the cores that others leave idle.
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

/** What the program printed, or nothing when it failed.
 * @param {string} program @param {string[]} args @returns {string | undefined} */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** The first of these programs on PATH. @param {string[]} names @returns {string | undefined} */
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

/** Gives paths from the root, with forward slashes on every system. @param {string} folder @returns {string[]} */
export function filesUnder(folder) {
  const names = readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" });
  return names.map((name) => `${folder}/${name.replaceAll(path.sep, "/")}`).sort();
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
