// Packs the Python package around the native core, the built element and the page that is saved.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { NOTICES } from "./notices.js";
import { programFromPyPI } from "./python.js";
import { root, runAsync, stop } from "./run.js";

const place = (/** @type {string} */ name) => path.join(root, name);
const STATIC = "python/roc_explorer/static";

export function addFrontEnd() {
  mkdirSync(place(STATIC), { recursive: true });
  copyFileSync(place(`dist/${NOTICES}`), place(`${STATIC}/${NOTICES}`));
  copyFileSync(place("dist/assets/one-page.txt"), place(`${STATIC}/one-page.txt`));
  // anywidget loads a widget as one module.
  const scripts = ["dist/element.js", "python/widget.js"].map((name) => readFileSync(place(name), "utf8"));
  writeFileSync(place(`${STATIC}/widget.js`), scripts.join("\n"));
}

export async function buildWheel() {
  const maturin = programFromPyPI("maturin") ?? stop("The wheel needs Python 3.10 or later, with venv.");
  addFrontEnd();
  rmSync(place("build/python"), { recursive: true, force: true });
  // The backend in pyproject.toml only adds the front end, which is there already.
  process.env.MATURIN_NO_MISSING_BUILD_BACKEND_WARNING = "1";
  await runAsync(maturin, ["build", "--out", "build/python"]);
}
