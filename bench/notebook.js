// Times the Python widget in JupyterLab, from the call of `explore` until its AUCs are on screen.
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { SANDBOX_FLAGS } from "../scripts/browser.js";
import { installWheel, notebookPython, runCell, startJupyter } from "../scripts/jupyter.js";
import { stop } from "../scripts/run.js";

const MAKE_FRAME = `import numpy as np, pandas as pd, roc_explorer
random = np.random.default_rng(1)
label = (random.random(1_000_000) < 0.3).astype(int)
frame = pd.DataFrame({"label": label, **{it: random.normal(label) for it in "ab"}})`;

/** Each turn has a new kernel and a new browser. @param {number} turns @returns {Promise<number[]>} */
export async function notebookSeconds(turns) {
  const python = notebookPython() ?? stop("The benchmark needs Python 3.");
  await installWheel(python);
  const times = [];
  for (let turn = 0; turn < turns; turn++) {
    const jupyter = await startJupyter(python, [MAKE_FRAME, "roc_explorer.explore(frame)"]);
    // Playwright copies every message of a socket to its own process, which would slow the transfer of the data.
    const browser = await puppeteer.launch({
      executablePath: process.env.CHROME_BIN,
      networkEnabled: false,
      defaultViewport: { width: 1280, height: 720 },
      args: SANDBOX_FLAGS,
    });
    try {
      const page = await browser.newPage();
      await page.goto(jupyter.url);
      await runCell(page, 0);
      await setTimeout(2000);
      const start = performance.now();
      await runCell(page, 1);
      await page.waitForFunction(() =>
        document.querySelector("roc-explorer")?.shadowRoot?.querySelector('[data-value="auc"]'),
      );
      times.push((performance.now() - start) / 1000);
    } finally {
      await Promise.all([browser.close(), jupyter.stop()]);
    }
  }
  return times;
}
