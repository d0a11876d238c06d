// The installed wheel runs in a real JupyterLab, in a folder outside the checkout.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import { runCell, startJupyter } from "../../scripts/jupyter.js";
import { expect, expectCounts, slider, thresholdField, type, value } from "./site.js";

const CELLS = [
  `import pandas as pd, roc_explorer
frame = pd.DataFrame({"label": [1, 0, 1, 0], "a": [0.9, 0.7, 0.6, 0.1], "b": [0.8, 0.3, 0.7, 0.2]})
widget = roc_explorer.explore(frame, threshold=0.65)
widget.save_html("before.html")
widget`,
  "widget.threshold = 0.05",
  `first = widget.report["models"][0]
print("seen:", widget.threshold, (first["auc"], first["point"]["tp"], first["point"]["fp"]))`,
  'widget.save_html("after.html")',
];

/** The third cell prints what Python sees. */
const expectSeen = (page, text) =>
  expect(async () => {
    await runCell(page, 2);
    await expect(page.locator(".jp-OutputArea-output").last()).toHaveText(`seen: ${text}`, { timeout: 1000 });
  }).toPass({ timeout: 20_000 });

test("a notebook shows a live explorer, and shares its threshold and report", async ({ page }) => {
  test.skip(!process.env.TEST_JUPYTER, "It needs Python.");
  await page.setViewportSize({ width: 1280, height: 1600 });
  const jupyter = await startJupyter(process.env.TEST_JUPYTER, CELLS);
  try {
    await page.goto(jupyter.url);
    await runCell(page, 0);
    await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
    await expectCounts(page, 1, 1, 1, 1);
    await expectSeen(page, "0.65 (0.75, 1, 1)");

    await runCell(page, 1);
    await expectCounts(page, 2, 0, 2, 0);
    await expectSeen(page, "0.05 (0.75, 2, 2)");

    await type(thresholdField(page), "0.6");
    await expectSeen(page, "0.6 (0.75, 2, 1)");
    // JupyterLab has its own use for this key.
    await slider(page).press("ArrowUp");
    await expectSeen(page, "0.7 (0.75, 1, 1)");
    await type(thresholdField(page), "0.8");
    await expectSeen(page, "0.8 (0.75, 1, 0)");

    await runCell(page, 3);
    for (const [name, ...counts] of [
      ["before.html", 1, 1, 1, 1],
      ["after.html", 1, 1, 0, 2],
    ]) {
      await page.goto(pathToFileURL(path.join(jupyter.folder, name)).href);
      await expectCounts(page, ...counts);
    }
  } finally {
    await jupyter.stop();
  }
});

// The cats are the rarer class, which a file would take as positive. Of the six pairs, five are in order.
const PETS = [
  `import numpy as np, roc_explorer
y, dog = ["dog", "cat", "dog", "dog", "cat"], np.array([0.9, 0.7, 0.8, 0.6, 0.1])
w = roc_explorer.explore(y, {"a": np.c_[1 - dog, dog], "b": 50 + dog})
w.save_html("pets.html")
w`,
  "w",
  `print("seen:", w.report["positive"], w.threshold, [model["point"]["threshold"] for model in w.report["models"]])`,
];

test("every view of a widget has its settings, also after a reload", async ({ page }) => {
  test.skip(!process.env.TEST_JUPYTER, "It needs Python.");
  await page.setViewportSize({ width: 1280, height: 2400 });
  const jupyter = await startJupyter(process.env.TEST_JUPYTER, PETS);
  const views = [0, 1].map((at) => page.locator("roc-explorer").nth(at));
  const model = (view) => view.getByRole("combobox", { name: "Model", exact: true });
  const expectCats = async () => {
    for (const view of views) {
      await expect(value(view, "auc")).toHaveText(["0.833", "0.167"]);
      await expect(thresholdField(view)).toHaveValue("50.65");
      await expectCounts(view, 1, 1, 2, 1);
    }
    await expectSeen(page, "cat 50.65 [0.5, 50.65]");
  };
  try {
    await page.goto(jupyter.url);
    await runCell(page, 0);
    await expect(value(views[0], "auc")).toHaveText(["0.833", "0.833"]);
    await expectCounts(views[0], 3, 0, 1, 1);
    await expect(views[0].getByLabel("Add files")).toHaveCount(0);
    await model(views[0]).selectOption("b");
    await runCell(page, 1);
    await expect(model(views[1]).locator(":checked")).toHaveText("b");

    await views[1].getByLabel("Positive class").selectOption("cat");
    await expect(value(views[0], "auc")).toHaveText(["0.833", "0.167"]);
    await type(thresholdField(views[0]), "50.65");
    await expectCats();
    await page.evaluate(() => window.jupyterapp.commands.execute("docmanager:save"));
    await page.reload();
    await expectCats();

    await page.goto(pathToFileURL(path.join(jupyter.folder, "pets.html")).href);
    await expectCounts(page, 3, 0, 1, 1);
  } finally {
    await jupyter.stop();
  }
});
