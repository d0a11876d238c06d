import { readFileSync } from "node:fs";
import {
  asCsv,
  button,
  expect,
  linkOf,
  manyRows,
  open,
  openExample,
  quickTest,
  ROOT,
  sample,
  saved,
  tab,
  test,
  type,
  unfold,
  value,
} from "./site.js";

const headline = (page) => page.locator("[data-verdict]");
const field = (page, name) => page.getByLabel(name, { exact: true });
const SEARCH = "Search all columns for weak slices";

async function compare(page, name) {
  await open(page, { [name]: readFileSync(`${ROOT}/tests/cases/verdict/${name}`) });
  await expect(page.locator(".source")).toContainText(name);
  if (await tab(page, "Compare").count()) await tab(page, "Compare").click();
}

test("the example's losing slice is found, reported, linked to and opened", async ({ page }) => {
  await openExample(page, "rollout");
  await expect(headline(page)).toHaveText("candidate score is better than current score.");
  await button(page, SEARCH).click();
  const sentence = "candidate score is better than current score overall, but worse where device is tablet.";
  await expect(headline(page)).toHaveText(sentence);

  await button(page, "Decision report").click();
  await expect(field(page, "Decision report")).toHaveValue(new RegExp(`## ${sentence}`));
  await expect(value(page, "command")).toContainText("--baseline 'current score' --slices");
  const html = String(await saved(page, "Save with pictures (HTML)"));
  expect([html.includes(`<h2>${sentence}</h2>`), html.match(/<svg/g).length]).toEqual([true, 3]);
  await button(page, "Close").click();

  const link = await linkOf(page);
  await openExample(page, "payments");
  await page.goto(link);
  await expect(headline(page)).toHaveText(sentence);

  await button(page, "device is tablet").click();
  const tablets = (await sample("rollout")).match(/,tablet,/g).length;
  await expect(page.locator(".source")).toContainText(`${tablets} rows`);
  await expect(headline(page)).toHaveAttribute("data-verdict", "worse");
  await button(page, "Leave the slice").click();
  await expect(headline(page)).toHaveAttribute("data-verdict", "better");

  await tab(page, "Groups").click();
  await field(page, "Model").selectOption("1");
  await unfold(page, "Weak slices");
  await button(page, SEARCH).click();
  await expect(value(page, "slices")).toContainText(/device is tablet: AUC 0\.6/);
});

quickTest(
  "the challengers are ranked, and the sentence sets the margin, the baseline and the measure",
  async ({ page }) => {
    await compare(page, "models.csv");
    const ranking = page.getByLabel("Challengers, by their gain").getByRole("button");
    await expect(ranking).toHaveText([
      "candidate +0.069 better",
      "retrained -0.003 undecided",
      "tiny -0.110 worse",
    ]);
    await ranking.nth(1).click();
    await expect(value(page, "gain")).toHaveText("-0.003 (98.3% CI -0.011 to 0.006)");
    await type(field(page, "Margin"), "0.03");
    await expect(headline(page)).toHaveAttribute("data-verdict", "no_worse");
    await field(page, "Baseline").selectOption("retrained");
    await expect(headline(page)).toHaveText("current is no worse than retrained.");
    await field(page, "Measure").selectOption("brier");
    await expect(value(page, "comparison")).toContainText("paired bootstrap");
    await expect(field(page, "Margin")).toHaveValue("0");
  },
);

quickTest("a losing group is in the headline, and one slider holds both models", async ({ page }) => {
  await compare(page, "regression.csv");
  await button(page, "By region").click();
  await expect(headline(page)).toHaveText(/better than current overall, but worse where region is islands/);
  await page.getByRole("slider", { name: /of both models/ }).fill("15000");
  await expect(field(page, "Hold the models at")).toHaveValue("fpr");
  // The file has 1,172 negatives, so an FPR of 15% allows 175 false positives.
  await expect(value(page, "fp")).toHaveText("175");
  const counts = await page
    .locator(".corner")
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel.split(", ")[1]));
  const [added, both, , avoided] = counts.map((text) => Number.parseInt(text, 10));
  expect([both + added, both + avoided]).toEqual([175, 175]);
});

quickTest("models of three classes get a verdict, and one table", async ({ page }) => {
  await compare(page, "classes.csv");
  await expect(headline(page)).toHaveText("candidate_pred is better than current_pred.");
  await expect(value(page, "gain")).toContainText("+14.8 points");
  await expect(field(page, "All models").locator("tbody tr")).toHaveText([
    /69.6% \(65.4% to 73.5%\)/,
    /84.4%/,
  ]);
});

test("a search can be cancelled, and started again", async ({ page }) => {
  const rows = manyRows(4000, 2).map(([label, a, b], at) => [label, b, at % 5 ? a : b * b, `s${at % 5}`]);
  await open(page, { "sites.csv": asCsv("label,prob_a,prob_b,site", rows) });
  await expect(page.locator(".source")).toContainText("sites.csv");
  await tab(page, "Compare").click();
  await expect(value(page, "where")).toContainText("prob_b");
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.method !== "run" || window.isFree) post.call(this, message, ...rest);
    };
  });
  await button(page, SEARCH).click();
  await expect(value(page, "slices").getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await page.evaluate(() => Object.assign(window, { isFree: true }) && 0);
  await button(page, SEARCH).click();
  await expect(button(page, "site is s0")).toBeVisible();
});
