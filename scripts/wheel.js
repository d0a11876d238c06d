// Packs the Python package around the built element and the page that is saved.
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { NOTICES } from "./notices.js";
import { pythonWith } from "./python.js";
import { root, run, stop } from "./run.js";

export function buildWheel() {
  const python = pythonWith("hatchling") ?? stop("The wheel needs Python 3.10 or later, with venv.");
  const place = (/** @type {string} */ name) => path.join(root, name);
  for (const folder of ["build/python", "build/wheel"])
    rmSync(place(folder), { recursive: true, force: true });
  cpSync(place("python"), place("build/wheel"), {
    recursive: true,
    filter: (file) => !file.includes("__pycache__"),
  });
  for (const name of ["package.json", "LICENSE"]) copyFileSync(place(name), place(`build/wheel/${name}`));
  copyFileSync(place(`dist/${NOTICES}`), place(`build/wheel/${NOTICES}`));
  copyFileSync(place("dist/assets/one-page.txt"), place("build/wheel/roc_explorer/one-page.txt"));
  // anywidget loads a widget as one module.
  const scripts = ["dist/element.js", "python/roc_explorer/widget.js"].map((name) =>
    readFileSync(place(name), "utf8"),
  );
  writeFileSync(place("build/wheel/roc_explorer/widget.js"), scripts.join("\n"));
  const backend =
    "import os, sys, hatchling.build as b; os.chdir(sys.argv[1]); print(b.build_wheel(sys.argv[2]))";
  run(python, ["-c", backend, place("build/wheel"), place("build/python")]);
}
