// Installs the peers, and runs them.
import { existsSync } from "node:fs";
import path from "node:path";
import { attempt, cache, output, run, stop, which } from "../scripts/run.js";

/** @typedef {{ seconds: number, values: number[] }} Timed */

/** A Python that has these packages. @param {string[]} packages @returns {string} */
export function pythonWith(packages) {
  const home = path.join(cache, "bench", "python");
  const python = path.join(home, "bin", "python");
  if (!existsSync(python)) run("python3", ["-m", "venv", home]);
  run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...packages]);
  return python;
}

/** @returns {string} */
export function rWithProc() {
  const own = path.join(cache, "bench", "r");
  const found = () =>
    ["Rscript", path.join(own, "bin", "Rscript")].find(
      (r) => output(r, ["-e", "library(pROC)"]) !== undefined,
    );
  const conda = which("micromamba", "mamba", "conda");
  if (!found() && conda) attempt(conda, ["create", "-q", "-y", "-p", own, "-c", "conda-forge", "r-proc"]);
  return (
    found() ?? stop("The benchmark needs R with pROC. On Debian, run\n  sudo apt-get install r-cran-proc")
  );
}

/** @param {string} program @param {string[]} args @returns {Timed} */
export function timePeer(program, ...args) {
  return JSON.parse(output(program, args) ?? stop(`Failed: ${program} ${args.join(" ")}`));
}
