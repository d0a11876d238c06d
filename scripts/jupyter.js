// Installs the wheel outside the checkout, and runs notebooks with it, for the tests and the benchmark.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pythonWith } from "./python.js";
import { root, run } from "./run.js";
import { buildWheel } from "./wheel.js";

/** Playwright's and Puppeteer's pages both have these methods.
 * @typedef {{ waitForFunction(code: string): Promise<unknown>,
 *   evaluate(code: (index: number) => unknown, index: number): Promise<unknown> }} Page */

const PACKAGES = [
  "jupyterlab",
  "anywidget",
  "narwhals",
  "pandas",
  "polars",
  "pyarrow",
  "pytest",
  "mypy",
  "scikit-learn",
];

/** Gives a Python with the wheel's dependencies and the tools that test it. @returns {string | undefined} */
export const notebookPython = () => pythonWith(...PACKAGES);

/** @param {string} python */
export async function installWheel(python) {
  await buildWheel();
  const folder = path.join(root, "build", "python");
  const flags = ["--quiet", "--disable-pip-version-check", "--force-reinstall", "--no-deps"];
  run(python, [
    "-m",
    "pip",
    "install",
    ...flags,
    ...readdirSync(folder).map((name) => path.join(folder, name)),
  ]);
}

/** Starts JupyterLab in an empty folder, with a notebook of these cells.
 * @param {string} python @param {string[]} sources @returns {Promise<{ url: string, folder: string, stop(): Promise<void> }>} */
export async function startJupyter(python, sources) {
  const folder = mkdtempSync(path.join(tmpdir(), "roc-notebook-"));
  const empty = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source, at) => ({ ...empty, id: `cell-${at}`, source }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata, cells };
  writeFileSync(path.join(folder, "test.ipynb"), JSON.stringify(notebook));
  const token = randomUUID();
  const flags = [
    // The system picks the port, because two servers that start together would pick the same one.
    ...["--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"],
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
    // JupyterLab would otherwise ask the internet for news, updates and extensions.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
  const own = Object.fromEntries(homes.map((name) => [name, path.join(folder, `.${name}`)]));
  const env = { ...process.env, ...own, JUPYTER_TOKEN: token };
  const server = spawn(python, ["-m", "jupyterlab", ...flags], { cwd: folder, env });
  const ended = new Promise((resolve) => server.on("exit", resolve));
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    ended.then(() => reject(new Error(`JupyterLab did not start:\n${log}`)));
    server.stderr.on("data", (text) => {
      log += text;
      const found = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(log);
      if (found) resolve(found[0]);
    });
  });
  // JupyterLab prints its address before it listens there.
  while (!(await fetch(`${origin}/api`).catch(() => undefined))) {
    if ((server.exitCode ?? server.signalCode) !== null) throw new Error(`JupyterLab stopped:\n${log}`);
    await sleep(100);
  }
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `${origin}/doc/tree/test.ipynb?token=${token}`, folder, stop };
}

/** Runs one cell, once the kernel is ready, and waits until it has ended. @param {Page} page @param {number} index */
export async function runCell(page, index) {
  await page.waitForFunction(
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
  );
  await page.evaluate((index) => {
    const app = Reflect.get(window, "jupyterapp");
    app.shell.currentWidget.content.activeCellIndex = index;
    return app.commands.execute("notebook:run-cell").then(() => {});
  }, index);
}
