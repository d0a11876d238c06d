// Finds or installs the programs that the tests and the benchmark compare with.
import { existsSync } from "node:fs";
import path from "node:path";
import { attempt, cache, installFromDebian, output, which, windows } from "./run.js";

/** Gives a Python of its own that has these packages, unless none can be installed.
 * @param {string} name @param {string[]} packages @returns {string | undefined} */
export function pythonWith(name, packages) {
  const home = path.join(cache, `python-${name}`);
  const python = path.join(home, windows ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) attempt("python3", ["-m", "venv", home]);
  const install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...packages];
  return attempt(python, install) ? python : undefined;
}

/** @returns {string | undefined} */
export function rWithProc() {
  const own = path.join(cache, "r");
  const found = () =>
    ["Rscript", path.join(own, "bin", "Rscript")].find(
      (r) => output(r, ["-e", "library(pROC)"]) !== undefined,
    );
  if (!found()) installFromDebian("--no-install-recommends", "r-cran-proc");
  const conda = which("micromamba", "mamba", "conda");
  if (!found() && conda) attempt(conda, ["create", "-q", "-y", "-p", own, "-c", "conda-forge", "r-proc"]);
  return found();
}

/** Names the two interpreters in TEST_PYTHON and TEST_R. Without one, its tests are skipped, except in CI. */
export function setUpInterpreters() {
  const found = { TEST_PYTHON: pythonWith("tests", ["pandas", "scikit-learn"]), TEST_R: rWithProc() };
  for (const [name, program] of Object.entries(found)) {
    process.env[name] = program ?? (process.env.GITHUB_ACTIONS ? "missing" : "");
    if (!program)
      console.error(`The tests that need ${name} are SKIPPED. They need python3-venv and r-cran-proc.`);
  }
}
