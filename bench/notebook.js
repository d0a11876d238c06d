// Times the Python widget in JupyterLab, from the call of `explore` until its AUCs are on screen.
import { installWheel, notebookPython, runCell, startJupyter } from "../scripts/jupyter.js";
import { stop } from "../scripts/run.js";
import { inBrowser } from "./page.js";

const MAKE_FRAME = `import numpy as np, pandas as pd, roc_explorer
random = np.random.default_rng(1)
label = (random.random(1_000_000) < 0.3).astype(int)
frame = pd.DataFrame({"label": label, **{it: random.normal(label) for it in "ab"}})`;

/** Each turn has a new kernel and a new browser. @param {number} turns @returns {Promise<number[]>} */
export async function notebookSeconds(turns) {
  const python = notebookPython() ?? stop("The benchmark needs Python 3.");
  installWheel(python);
  const times = [];
  for (let turn = 0; turn < turns; turn++) {
    const jupyter = await startJupyter(python, [MAKE_FRAME, "roc_explorer.explore(frame)"]);
    const seconds = await inBrowser(async (page) => {
      await page.goto(jupyter.url);
      await runCell(page, 0);
      await page.waitForTimeout(2000);
      const start = performance.now();
      await runCell(page, 1);
      await page.waitForFunction(() =>
        document.querySelector("roc-explorer")?.shadowRoot?.querySelector('[data-value="auc"]'),
      );
      return (performance.now() - start) / 1000;
    }).finally(jupyter.stop);
    times.push(seconds);
  }
  return times;
}
