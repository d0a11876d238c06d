// Finds Python, and installs pinned packages into a virtual environment outside the checkout.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { attempt, cache, hashOf, output, windows } from "./run.js";

const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 10))";

/** Returns the first Python that the wheel supports. @returns {string | undefined} */
export function findPython() {
  return ["python3", "python", "py"].find((name) => output(name, ["-c", IS_RECENT]) !== undefined);
}

/** Returns a Python that has these packages, unless they cannot be installed.
 * @param {string[]} packages @returns {string | undefined} */
export function pythonWith(...packages) {
  const home = path.join(cache, `python-${hashOf("scripts/constraints.txt")}`);
  const python = path.join(home, windows ? "Scripts/python.exe" : "bin/python");
  // An environment stops working when its Python is removed, or when it was left half made.
  if (output(python, ["-c", "import pip"]) === undefined) {
    const system = findPython();
    rmSync(home, { recursive: true, force: true });
    if (!system || !attempt(system, ["-m", "venv", home])) return undefined;
  }
  const stamp = (/** @type {string} */ name) => path.join(home, `has-${name}`);
  const missing = packages.filter((name) => !existsSync(stamp(name)));
  const install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
  if (missing.length && !attempt(python, [...install, "-c", "scripts/constraints.txt", ...missing]))
    return undefined;
  for (const name of missing) writeFileSync(stamp(name), "");
  return python;
}

/** Returns the path of a program that a Python package installs.
 * @param {string} name @returns {string | undefined} */
export function programFromPyPI(name, packageName = name) {
  const python = pythonWith(packageName);
  return python && path.join(path.dirname(python), name);
}
