import {
  button,
  expect,
  expectCounts,
  exportFor,
  openExample,
  purpose,
  quickTest,
  saved,
  slider,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

quickTest(
  "probabilities get calibration, a live net benefit and a recalibration, and other scores get the reason",
  async ({ page }) => {
    await page.getByLabel("Direction").selectOption("lower");
    await tab(page, "Calibration").click();
    await expect(value(page, "calibration")).toContainText("not probabilities");
    await openExample(page, "twenty");
    await tab(page, "Calibration").click();
    await expect(value(page, "calibration")).toContainText("predicted 47.7% on average, and 40.0% were sick");
    // The net benefit is (6 - 4) / 20 at a threshold of 0.5, and (8 - 6 * 3 / 7) / 20 at 0.3.
    await expect(value(page, "net-benefit")).toContainText("is 0.100 (-0.204 to 0.382), against -0.200");
    await type(thresholdField(page), "0.3");
    await expect(value(page, "net-benefit")).toContainText("is 0.271");
    await unfold(page, "Recalibrate");
    await expect(value(page, "recalibration")).toContainText("cross-validation");
    await exportFor(page, "program");
    expect(String(await saved(page, "Recalibration, CSV"))).toMatch(
      /"test score",0.95,0\.\d+,1,"label","sick"\r/,
    );
  },
);

quickTest(
  "two handles set the rule-out and the rule-in threshold, and leave the main one alone",
  async ({ page }) => {
    await openExample(page, "twenty");
    await button(page, "Choose a threshold").click();
    await unfold(page, "Two thresholds");
    // Of the 20 scores, 12 are from 0.3 to below 0.9, and 6 are from 0.45 to below 0.75.
    await expect(value(page, "zones")).toContainText(/was 0.3 .*was 0.9 .*held 60.0%/);
    await page.getByLabel("Rule-in threshold", { exact: true }).fill("740");
    await page.getByLabel("Rule-out threshold", { exact: true }).press("ArrowRight");
    await expect(value(page, "zones")).toContainText(/was 0.45 .*was 0.75 .*held 30.0%/);
    await expectCounts(page, 6, 2, 4, 8);
    await page.getByLabel("Pin the threshold").check();
    await slider(page).press("Home");
    await expectCounts(page, 6, 2, 4, 8);
  },
);

quickTest("a study's size follows its assumptions", async ({ page }) => {
  await tab(page, "Validate").click();
  await unfold(page, "Plan a study");
  await type(page.getByLabel("Expected AUC"), "0.73");
  await type(page.getByLabel("Negatives per positive"), "1.7");
  await type(page.getByLabel("Power", { exact: true }), "0.95");
  // pROC's power.roc.test gives 29.7 cases and 50.4 controls.
  await expect(value(page, "sample-size")).toContainText("needs 30 positive and 51 negative");
});

test("the manuscript has the user's noun, a table for Word, its own titles and a script", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openExample(page, "classifiers");
  await exportFor(page, "paper");
  await type(page.getByLabel("What a row is"), "women");
  await page.getByLabel("Include calibration").check();
  await expect(page.getByRole("textbox", { name: "Methods and Results" })).toHaveValue(
    /569 women.*calibration intercept/s,
  );
  await button(page, "Copy for Word").click();
  await expect(page.getByText("Copied")).toBeVisible();
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
  );
  expect(html).toMatch(/<table.*Women \(malignant\).*0\.896 \(0\.8\d\d to 0\.9\d\d\)/s);
  await page.getByLabel("Chart").selectOption({ label: "Four essentials of a risk model" });
  await unfold(page, "Title, axis names");
  await type(page.getByLabel("Title", { exact: true }), "Figure 2");
  expect(String(await saved(page, "Save SVG"))).toMatch(/Figure 2.*Calibration.*Net benefit/s);
  await purpose(page, "program");
  expect(String(await saved(page, "R script"))).toContain('readLines("classifiers.csv"');
});
