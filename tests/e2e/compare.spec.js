import {
  asCsv,
  button,
  expect,
  manyRows,
  open,
  openExample,
  quickTest,
  sample,
  slider,
  tab,
  test,
  type,
  unfold,
  unfoldAll,
  value,
} from "./site.js";

const table = (page, name) => page.getByLabel(name, { exact: true }).locator("tbody tr");

quickTest("the crossing example says in words where each marker is the better one", async ({ page }) => {
  await tab(page, "Compare").click();
  await expect(value(page, "where")).toHaveText(
    /symmetry is better at FPR 0.01 to 0.06; concavity error .*0.4 to 0.82/,
  );
  await expect(value(page, "comparison")).toHaveText(
    /cannot tell concavity error from worst symmetry.*\+0.044 \(95% CI .*paired DeLong test. About 1,900 cases would decide/,
  );
});

quickTest(
  "matched points hold the models together, and a corner lists the cases that change",
  async ({ page }) => {
    const rows = (await sample("biopsies"))
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    const only = (own, other) => {
      const isRight = (row, at) => Number(row[at]) >= 0.05 === (row[0] === "malignant");
      return rows.filter((row) => isRight(row, own) && !isRight(row, other)).length;
    };
    await tab(page, "Compare").click();
    await unfold(page, "Both matrices");
    await page.getByLabel("Hold the models at").selectOption("score");
    await type(page.getByLabel("Threshold value"), "0.05");
    await expect(value(page, "mcnemar")).toContainText(
      `${only(1, 2)} for worst symmetry, ${only(2, 1)} for concavity error`,
    );
    const inCorner = rows.filter((row) => Number(row[1]) >= 0.05 && Number(row[2]) < 0.05);
    const lost = inCorner.filter((row) => row[0] === "malignant").length;
    await button(page, `Only worst symmetry: ${lost} TP lost, ${inCorner.length - lost} FP avoided`).click();
    await expect(page.locator(".corner-rows")).toContainText(`${inCorner.length} rows`);
    await expect(table(page, "Rows in this corner").first()).toContainText(/line \d+benign/);

    await page.getByLabel("Hold the models at").selectOption("tpr");
    await slider(page).press("End");
    await slider(page).press("ArrowLeft");
    await expect(page.locator(".side-by-side .tp")).toHaveText([/^1true pos/, /^1true pos/]);
  },
);

quickTest("dragging zooms, and gives the partial AUC of that range", async ({ page }) => {
  await tab(page, "Compare").click();
  const chart = page.getByRole("img", { name: /^Both curves/ });
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.move(x + 0.4 * width, y + 0.75 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.75 * height, { steps: 4 });
  await page.mouse.up();
  await unfoldAll(page);
  await expect(page.getByLabel("Lowest FPR")).toHaveValue(/^0\.[23]/);
  await expect(table(page, "Partial AUC")).toHaveCount(2);
  await button(page, "Whole curve").click();
  await expect(page.getByLabel("Highest FPR")).toHaveValue("1");
});

quickTest(
  "three models get a table of pairs, and folds are named apart from the pooled rows",
  async ({ page }) => {
    const rows = manyRows(200, 3).map((row, at) => [...row, row[1] * row[2] - at / 300]);
    await open(page, { "three.csv": asCsv("label,a,b,c", rows) });
    await expect(value(page, "auc")).toHaveCount(3);
    await tab(page, "Compare").click();
    await unfold(page, "All measures");
    await expect(table(page, "All pairs")).toHaveText([/^b − a.*paired/, /^c − a/, /^c − b/]);
    await openExample(page, "classifiers");
    await tab(page, "Compare").click();
    await unfold(page, "All measures");
    await expect(value(page, "folds").first()).toHaveText(
      /mean AUC of 5 folds 0.896 \(SD 0.014\); pooled AUC 0.896/,
    );
  },
);

test("long resampling leaves the slider live, and can be cancelled", async ({ page }) => {
  await open(page, { "long.csv": asCsv("label,a,b", manyRows(60_000, 2)) });
  await expect(page.locator(".source")).toContainText("long.csv");
  await tab(page, "Compare").click();
  await unfold(page, "Settings");
  await type(page.getByLabel("Resamples"), "100000");
  await button(page, "Find where each is better").click();
  await expect(page.getByRole("progressbar", { name: "Working" })).toBeVisible();
  await slider(page).press("Home");
  await expect(value(page, "tp")).toHaveText("30000");
  await button(page, "Cancel").click();
  await type(page.getByLabel("Resamples"), "100");
  await page.getByLabel("pointwise bands").check();
  await unfold(page, "All measures");
  // The populations' AUCs are 64/65 and 9/10.
  await expect(table(page, "Bootstrap intervals")).toHaveText([
    /^a0.98[0-4] to 0.98[5-9]/,
    /^b0.89\d to 0.90\d/,
  ]);
});
