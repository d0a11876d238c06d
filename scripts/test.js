// Runs every check, or the named ones: `npm test -- lint native`.
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { setUpBrowser, setUpFirefox, setUpHeadlessShell, setUpWebKit } from "./browser.js";
import { installWheel, notebookPython } from "./jupyter.js";
import { setUpInterpreters } from "./peers.js";
import { root, run, runPackage, stop } from "./run.js";
import { buildSite } from "./site.js";
import { findLinter, runRustfmt, setUpLinters, setUpTestRunner, setUpToolchain, WASM } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

let isBuilt = false;
/** @type {string | undefined} */
let wheelPython;

/** @type {Record<string, () => void | Promise<void>>} */
const checks = {
  build,
  lint() {
    setUpLinters();
    run(process.execPath, ["scripts/check-imports.js"]);
    runRustfmt("--check");
    const wasm = ["--target", WASM];
    const inWasm = [["--all-targets"], ["--no-default-features"], ["--package", "containers"]];
    for (const flags of [["--all-targets"], ...inWasm.map((it) => [...it, ...wasm])]) {
      run("cargo", ["clippy", "--quiet", "--locked", ...flags, "--", "-D", "warnings"]);
    }
    runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
    runPackage("typescript/bin/tsc", []);
    const ruff = findLinter("ruff");
    run(ruff, ["check"]);
    run(ruff, ["format", "--check"]);
    // actionlint would also run any shellcheck and pyflakes that it finds, and those are not pinned.
    run(findLinter("actionlint"), ["-shellcheck=", "-pyflakes="]);
  },
  async unit() {
    // The tests may load build/wasm, so it must match the sources.
    if (!isBuilt) await buildWasm("dev");
    runPackage("vitest/vitest.mjs", ["run", "--dir", "tests/unit"]);
  },
  native() {
    run("cargo", ["test", "--quiet", "--locked"]);
  },
  async wasm() {
    setUpTestRunner();
    await setUpBrowser();
    run("cargo", ["test", "--locked", "--target", WASM]);
  },
  async command() {
    await needRealSite();
    setUpInterpreters();
    run(process.execPath, [
      "--test",
      `--test-concurrency=${availableParallelism()}`,
      "--test-reporter=spec",
      ...commandTests(),
    ]);
  },
  async python() {
    const python = await needWheel();
    if (!python) return;
    run(python, ["-m", "mypy", "--strict", "--cache-dir", "build/mypy", "python/roc_explorer"]);
    run(python, ["-B", "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "tests/python"]);
  },
  async page() {
    process.env.TEST_JUPYTER = await needWheel();
    await setUpBrowser();
    setUpHeadlessShell();
    await setUpFirefox();
    setUpWebKit();
    runPackage("@playwright/test/cli.js", ["test", "--config", "tests/e2e/playwright.config.js"]);
  },
};

async function build() {
  await buildWasm("both");
  buildSite();
  isBuilt = true;
}

/** The site that `npm start` leaves has no viewer, so it is not the one to test. */
async function needRealSite() {
  const assets = path.join(root, "dist", "assets");
  if (!existsSync(assets) || !readdirSync(assets).some((name) => name.startsWith("viewer_bg"))) await build();
}

/** Gives the Python that has the wheel, or "". In CI, a missing Python is a failure. @returns {Promise<string>} */
async function needWheel() {
  await needRealSite();
  if (wheelPython !== undefined) return wheelPython;
  wheelPython = notebookPython() ?? "";
  if (wheelPython) installWheel(wheelPython);
  else if (process.env.GITHUB_ACTIONS) stop("The wheel's tests need Python.");
  else console.error("The wheel's tests are SKIPPED. They need Python 3.10 or later, with venv.");
  return wheelPython;
}

/** @returns {string[]} */
function commandTests() {
  const names = readdirSync(path.join(root, "tests", "command"));
  return names.filter((name) => name.endsWith(".test.js")).map((name) => `tests/command/${name}`);
}

const asked = process.argv.slice(2);
await setUpToolchain();
for (const name of asked.length ? asked : Object.keys(checks)) {
  const check =
    checks[name] ?? stop(`No check is called ${name}. Choose from: ${Object.keys(checks).join(", ")}.`);
  console.error(`\n== ${name}`);
  await check();
}
