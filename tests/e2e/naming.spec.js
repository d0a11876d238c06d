// Each sentence is about the rows and models on the screen, and names them. A wide or long input stays in view.
import {
  asCsv,
  button,
  expect,
  exportFor,
  manyRows,
  open,
  openExample,
  openFixture,
  quickTest,
  slider,
  tab,
  unfold,
  value,
} from "./site.js";

const paragraph = (page) => page.getByRole("textbox", { name: "Methods and Results" });

async function addModels(page, ...columns) {
  await button(page, "How it was read").click();
  for (const column of columns) {
    await page.getByLabel(`Role of ${column}`).selectOption("score");
    await expect(page.getByLabel(`Show ${column}`)).toBeChecked();
  }
}

quickTest(
  "the gaps of a hidden model are no exclusions, and calibration comes when it is asked for",
  async ({ page }) => {
    await openFixture(page, "clinic.csv");
    await addModels(page, "age");
    await expect(page.getByLabel("Warnings")).toContainText('no score in "age"');
    await page.getByLabel("Show age").uncheck();
    await expect(page.locator(".warnings", { hasText: "age" })).toHaveCount(0);
    await exportFor(page, "paper");
    await expect(paragraph(page)).toHaveValue(/No cases were excluded/);
    await expect(paragraph(page)).not.toHaveValue(/Brier|benefit/);
    await button(page, "Close").click();
    await tab(page, "Calibration").click();
    await exportFor(page, "paper");
    await expect(paragraph(page)).toHaveValue(/Brier.*benefit/);
    await page.getByLabel("Include calibration").uncheck();
    await expect(paragraph(page)).toHaveValue(/^Methods(?!.*Brier)/s);
    await button(page, "Close").click();
  },
);

quickTest("Compare says how many models it ranks, and names both of a pair", async ({ page }) => {
  await openFixture(page, "twelve.csv");
  await tab(page, "Compare").click();
  await expect(page.locator("[data-verdict]")).toHaveText(/model_\w+ .*(than|from) model_\w+/);
  await unfold(page, "All measures");
  await expect(value(page, "standings")).toContainText("Of the 4 models shown, out of 12, model_");
});

quickTest("a bidirectional override in a name reaches no sentence", async ({ page }) => {
  await openFixture(page, "names.csv");
  await tab(page, "Compare").click();
  await expect(value(page, "comparison")).toContainText("IL6");
  expect(await page.locator(".view").textContent()).not.toContain("\u202e");
});

quickTest("the best threshold is marked on the rows that choose it", async ({ page }) => {
  await openFixture(page, "clinic.csv");
  await button(page, "Choose a threshold").click();
  await unfold(page, "All thresholds");
  await expect(page.locator(".trade")).toContainText("In the held-out rows, the best");
  await unfold(page, "Choose on some rows");
  await page.getByLabel("Choose there: column").selectOption("split");
  await page.getByLabel("Choose there: value").fill("valid");
  await button(page, "Choose there").click();
  await expect(page.locator(".trade")).toContainText("Where split = valid, the best Youden's J is at 0.385");
});

quickTest(
  "the groups' headline follows the reference, and gives the false negative rate",
  async ({ page }) => {
    await openFixture(page, "clinic.csv");
    await tab(page, "Groups").click();
    await button(page, "By site").click();
    for (const site of ["west", "north"]) {
      await page.getByLabel("Reference group").selectOption(site);
      await expect(value(page, "groups").locator("p").first()).toHaveText(
        new RegExp(`^The false negative rate of risk is .* for ${site}, the reference`),
      );
    }
    await unfold(page, "Table of rates");
    await expect(page.getByRole("columnheader", { name: "FNR" })).toBeVisible();
  },
);

quickTest("an assured goal says why the held-out rows miss it more often", async ({ page }) => {
  await openExample(page, "risks");
  await tab(page, "Validate").click();
  await button(page, "Set a goal").click();
  await page.getByLabel("Goal").selectOption("min-tpr");
  await page.getByLabel("for new cases too").check();
  await tab(page, "Validate").click();
  await expect(value(page, "validation")).toContainText(
    "1,631 of 2,000 splits. The 95% confidence is for the rate in the population",
  );
});

quickTest(
  "a long cell wraps, a wide table comes in pages, and many files take one line",
  async ({ page }) => {
    await openFixture(page, "texts.csv");
    await tab(page, "Rows").click();
    const cell = page.locator(".listed td", { hasText: "REFUND" }).first();
    expect(
      await cell.evaluate((cell) => [cell.scrollWidth <= cell.clientWidth, cell.clientWidth < 700]),
    ).toEqual([true, true]);

    const names = Array.from({ length: 500 }, (_, at) => `note${at}`);
    await open(page, {
      "wide.csv": asCsv(
        ["label,score", ...names].join(),
        manyRows(60, 2).map(([label, score], row) => [
          label,
          score,
          ...names.map((_, at) => `w${(row * at) % 7}x${at}`),
        ]),
      ),
    });
    await expect(page.locator(".source")).toContainText("wide.csv");
    await tab(page, "Rows").click();
    await slider(page).press("End");
    await button(page, "Next other columns").click();
    await expect(page.locator(".listed th")).toHaveCount(23);
    await expect(page.locator(".listed th").nth(3)).toHaveText("note20");
    await expect(page.locator(".listed td").nth(3)).toHaveText(/x20$/);
    if (!(await page.locator(".preview").isVisible())) await button(page, "How it was read").click();
    await expect(page.locator(".preview select")).toHaveCount(40);

    const run = (at) =>
      asCsv(
        "id,label,score",
        manyRows(20, 2).map(([label, score], row) => [`r${row}`, label, score ** (1 + at / 50)]),
      );
    await open(
      page,
      Object.fromEntries(
        Array.from({ length: 100 }, (_, at) => [`run${String(at).padStart(4, "0")}.csv`, run(at)]),
      ),
    );
    await expect(page.locator(".source b")).toHaveText("run0000.csv + 99 more");
  },
);

quickTest("a partial AUC gets its interval in the paragraph", async ({ page }) => {
  await openFixture(page, "alerts.csv");
  await page.getByLabel("Zoom").selectOption({ index: 2 });
  await exportFor(page, "paper");
  await expect(paragraph(page)).toHaveValue(/(partial AUC over FPR 0 to [\d.]+ was [\d.]+ \(95% CI.*){2}/);
  await button(page, "Close").click();
});
