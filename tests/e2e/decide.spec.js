import {
  button,
  expect,
  expectCounts,
  exportFor,
  open,
  openExample,
  quickTest,
  sample,
  saved,
  slider,
  stateInAddress,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

async function followGoal(page) {
  await tab(page, "Validate").click();
  await button(page, "Set a goal").click();
  await button(page, "Move the slider there").click();
  await tab(page, "Validate").click();
}

quickTest("a goal moves the slider, costs move the goal, and a drag lets go of it", async ({ page }) => {
  await openExample(page, "twenty");
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("max-fpr");
  await expectCounts(page, 2, 6, 0, 12);
  await page.getByLabel("Goal").selectOption("cost");
  await type(page.getByLabel("Cost of FN"), "10");
  await expectCounts(page, 8, 0, 6, 6);
  await expect(value(page, "answer")).toHaveText(/^Use 0.3:.*a false negative costs 10.*cost 0.3\)/);
  await slider(page).press("Home");
  await button(page, "Move the slider there").click();
  await expect(thresholdField(page)).toHaveValue("0.3");

  await page.getByLabel("Goal").selectOption("min-tpr");
  await page.getByLabel("for new cases too").check();
  await expect(value(page, "answer")).toHaveText(/at least 29 sick rows, which is 21 more than these 8/);
});

quickTest("a cell of the matrix lists its rows", async ({ page }) => {
  await open(page, { "ids.csv": "id,label,score\nann,1,0.9\n=bo,1,0.2\ncy,0,0.6\ndi,0,0.1\n" });
  await expectCounts(page, 1, 1, 1, 1);
  await button(page, "List the false negatives").click();
  await expect(page.getByLabel("Rows in this cell").locator("tbody tr")).toHaveText(["line 310.2=bo"]);
  expect(String(await saved(page, "Save them as CSV"))).toContain(`"line 3","1","0.2","'=bo"`);
});

quickTest("a choice is judged on held-out rows by each method", async ({ page }) => {
  await followGoal(page);
  await unfold(page, "Settings");
  await expect(value(page, "validation")).toHaveText(
    /^On held-out rows, TPR goes from .*threshold ranges from 0\.\d+ to 0\.\d+/,
  );
  await expect(page.locator(".view")).toContainText("2,000 stratified bootstrap samples");
  for (const [method, words] of [
    ["holdout", "one stratified holdout, with 66.7%"],
    ["subsample", "200 stratified random subsamples"],
    ["kfold", "5-fold cross-validation"],
  ]) {
    await page.getByLabel("Method").selectOption(method);
    await expect(page.locator(".view")).toContainText(words);
    await expect(value(page, "validation")).toHaveText(/TPR goes from \d+\.\d% to \d+\.\d%/);
  }
});

quickTest("a typed threshold is validated as it is, and a goal by choosing again", async ({ page }) => {
  const paragraph = page.getByRole("textbox", { name: "Methods and Results" });
  await openExample(page, "twenty");
  await tab(page, "Validate").click();
  await expect(value(page, "validation")).toContainText("Held-out samples give");
  await exportFor(page, "paper");
  await expect(paragraph).toHaveValue(
    /usual 0.5. .*The threshold was tested on held-out cases.*not chosen again/s,
  );
  await button(page, "Close").click();
  await followGoal(page);
  await expect(value(page, "validation")).toContainText("chosen threshold ranges");
  await exportFor(page, "paper");
  await expect(paragraph).toHaveValue(
    /highest Youden's J \(Youden 1950\). The optimism .* The choice of the threshold was repeated and tested on held-out cases/,
  );
  await open(page, { "other.csv": await sample("classifiers") });
  await expect(page.getByRole("dialog")).toBeHidden();
});

quickTest("ten classes fold to one against the rest, and back", async ({ page }) => {
  await openExample(page, "digits");
  await expect(value(page, "class-accuracy")).toContainText("84.7%");
  await button(page, "8 against the rest").click();
  await expect(value(page, "folded")).toContainText("66 TP, 22 FN, 34 FP and 778 TN");
  await expect(value(page, "auc")).toHaveText("0.966");
  await slider(page).press("Home");
  await expectCounts(page, 88, 0, 812, 0);
  await button(page, "All classes").click();
  await expect(page.locator(".class-matrix tbody tr")).toHaveCount(10);
});

test("a student trains two learners on their own table, and compares the curves", async ({ page }) => {
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: /Estimation lab/ }).click();
  await page.getByLabel("Learner").selectOption("neighbours");
  await type(page.getByLabel("Neighbours", { exact: true }).and(page.getByRole("textbox")), "1");
  await button(page, "Training rows").click();
  await expect(value(page, "estimate")).toHaveText(/^Training rows: accuracy 100.0%/);
  await page.getByLabel("Data").selectOption("own");
  await open(page, { "mine.csv": await sample("measurements") }, "Choose a file");
  await button(page, "Cross-validate and show the ROC curves").click();
  await expect(page.locator(".source")).toContainText("out-of-fold.csv 569 rows: 212 malignant");
  await tab(page, "Compare").click();
  await expect(value(page, "comparison")).toHaveText(
    /^(tree.* is worse than logistic regression|logistic regression is better than tree).*corrected t-test over 5 folds/,
  );
  await expect.poll(() => stateInAddress(page)).toContain('"tab":"compare"');
  await page.goBack();
  await expect(page.locator(".score-chart")).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel("Learner")).toBeVisible();
});
