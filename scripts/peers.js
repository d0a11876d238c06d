// Finds or installs the programs that the tests and the benchmark compare with.
import path from "node:path";
import { pythonWith } from "./python.js";
import { cache, installFromConda, installFromDebian, output, skip } from "./run.js";

/** @returns {string | undefined} */
export function rWithProc() {
  const own = path.join(cache, "r");
  const found = () =>
    ["Rscript", path.join(own, "bin", "Rscript")].find(
      (r) => output(r, ["-e", "library(pROC)"]) !== undefined,
    );
  if (!found()) installFromDebian("--no-install-recommends", "r-cran-proc");
  if (!found()) installFromConda(own, "r-proc");
  return found();
}

/** @returns {string | undefined} */
function pdflatex() {
  const found = () => ["pdflatex"].find((program) => output(program, ["--version"]) !== undefined);
  if (!found()) installFromDebian("--no-install-recommends", "texlive-latex-base");
  return found();
}

/** Names the programs that read the exports in TEST_PYTHON, TEST_R and TEST_LATEX. */
export function setUpInterpreters() {
  process.env.TEST_PYTHON = pythonWith("pandas", "scikit-learn") ?? "";
  process.env.TEST_R = rWithProc() ?? "";
  process.env.TEST_LATEX = pdflatex() ?? "";
  if (!process.env.TEST_LATEX) skip("The tests of the LaTeX table", "pdflatex");
  if (!process.env.TEST_PYTHON) skip("The tests of the Python script", "Python 3.10 or later, with venv");
  if (!process.env.TEST_R) skip("The tests of the R script", "R with pROC");
}
