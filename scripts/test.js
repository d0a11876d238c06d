// Runs every check, or the named ones: `npm test -- lint native`.
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { setUpBrowser, setUpFirefox, setUpHeadlessShell, setUpWebKit } from "./browser.js";
import { installWheel, notebookPython } from "./jupyter.js";
import { lint } from "./lint.js";
import { setUpInterpreters } from "./peers.js";
import { putFirstOnPath, root, run, runAsync, runPackage, skip, stop } from "./run.js";
import { buildSite } from "./site.js";
import { builtTool, setUpToolchain, WASM } from "./toolchain.js";
import { buildWasm } from "./wasm.js";

let isBuilt = false;
/** @type {string | undefined} */
let wheelPython;

/** @type {Record<string, () => void | Promise<void>>} */
const checks = {
  build,
  lint,
  async unit() {
    // The tests may load build/wasm, so it must match the sources.
    if (!isBuilt) await buildWasm("dev");
    vitest("tests/unit");
  },
  native() {
    run("cargo", ["test", "--quiet", "--locked"]);
  },
  async wasm() {
    putFirstOnPath(path.dirname(await builtTool("test-runner")));
    await setUpBrowser();
    await runAsync("cargo", ["test", "--locked", "--lib", "--target", WASM]);
  },
  async command() {
    await needRealSite();
    run(process.execPath, [
      "--test",
      `--test-concurrency=${availableParallelism()}`,
      "--test-reporter=spec",
      ...commandTests(),
    ]);
  },
  async exports() {
    await needRealSite();
    setUpInterpreters();
    vitest("tests/exports", "--testTimeout", "240000");
  },
  async python() {
    const python = await needWheel();
    if (!python) return;
    await runAsync(python, ["-m", "mypy", "--strict", "--cache-dir", "build/mypy", "python/roc_explorer"]);
    await runAsync(python, ["-B", "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "tests/python"]);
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

/** By default Vitest leaves one core idle. @param {string} folder @param {string[]} flags */
function vitest(folder, ...flags) {
  runPackage("vitest/vitest.mjs", ["run", "--dir", folder, "--maxWorkers", "100%", ...flags]);
}

async function build() {
  await buildWasm("both");
  await buildSite();
  isBuilt = true;
}

/** The site that `npm start` leaves has no viewer, so it is not the one to test. */
async function needRealSite() {
  const assets = path.join(root, "dist", "assets");
  if (!existsSync(assets) || !readdirSync(assets).some((name) => name.startsWith("viewer_bg"))) await build();
}

/** Gives the Python that has the wheel, or "". @returns {Promise<string>} */
async function needWheel() {
  await needRealSite();
  if (wheelPython !== undefined) return wheelPython;
  wheelPython = notebookPython() ?? "";
  if (wheelPython) await installWheel(wheelPython);
  else skip("The wheel's tests", "Python 3.10 or later, with venv");
  return wheelPython;
}

/** @returns {string[]} */
function commandTests() {
  const names = readdirSync(path.join(root, "tests", "command"));
  return names.filter((name) => name.endsWith(".test.js")).map((name) => `tests/command/${name}`);
}

/** @param {string} name */
async function timed(name) {
  const check =
    checks[name] ?? stop(`No check is called ${name}. Choose from: ${Object.keys(checks).join(", ")}.`);
  const start = Date.now();
  console.error(`\n== ${name}`);
  await check();
  console.error(`== ${name} took ${Math.round((Date.now() - start) / 1000)} s`);
}

// The check "exports" needs R and TeX, so it runs only by its name.
// The tests on wasm and those of Python each use one core, so they run side by side.
const STAGES = [["build"], ["lint"], ["unit"], ["native"], ["wasm", "python"], ["command"], ["page"]];
const asked = process.argv.slice(2).map((name) => [name]);
await setUpToolchain();
for (const stage of asked.length ? asked : STAGES) await Promise.all(stage.map(timed));
