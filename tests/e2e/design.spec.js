// The page reads the study's design, shows it in one line, and keeps what the user makes of it.
import { readFileSync } from "node:fs";
import {
  blankTest,
  expect,
  expectCounts,
  open,
  quickTest,
  ROOT,
  stateInAddress,
  tab,
  test,
  unfold,
  value,
} from "./site.js";

const design = (name) => ({ [`${name}.csv`]: readFileSync(`${ROOT}/tests/cases/design/${name}.csv`) });
const clusters = (page) => value(page, "design").getByRole("checkbox", { name: /clusters by/ });

test("one click changes the split or the clusters, and a reload keeps the change", async ({ page }) => {
  await open(page, design("people-shared"));
  await expectCounts(page, 45, 68, 27, 130);
  await expect(page.getByText(/0\.687.*0\.786/).first()).toBeVisible();
  await clusters(page).click();
  await expect(page.getByText(/count as independent/).first()).toBeAttached();
  await expect(page.getByText(/0\.687.*0\.786/)).toHaveCount(0);
  await page.getByLabel("Rows to report").selectOption("");
  await expect(page.locator(".source")).toContainText("360 rows");
  await expect.poll(() => stateInAddress(page)).toContain('"all_splits":true');
  await page.reload();
  await open(page, design("people-shared"));
  await expect(page.locator(".source")).toContainText("360 rows");
  await expect(clusters(page)).not.toBeChecked();
});

blankTest("a link of version 1 gets no split or cluster that it did not store", async ({ page, host }) => {
  const state = { example: "loans", files: [], models: [], sheets: {}, choices: {}, view: {}, layout: {} };
  await page.goto(
    `${host.url}#v=1&page=explore&state=${Buffer.from(JSON.stringify(state)).toString("base64url")}`,
  );
  await expect(clusters(page)).not.toBeChecked();
  await expect(page.getByLabel("Rows to report")).toHaveValue("");
});

quickTest("the folds decide the test between two models, until they are turned off", async ({ page }) => {
  await open(page, design("caret-once"));
  await expect(value(page, "design")).toBeVisible();
  await tab(page, "Compare").click();
  await expect(value(page, "comparison")).toContainText("corrected");
  await value(page, "design").getByRole("checkbox", { name: "folds" }).click();
  await expect(value(page, "comparison")).not.toContainText("corrected");
  await expect(value(page, "comparison")).toContainText("paired DeLong");
});

quickTest("the TPR at a low FPR has an interval, or names the negatives that it needs", async ({ page }) => {
  await open(page, design("repeated-ids"));
  await expect(value(page, "design")).toBeVisible();
  await tab(page, "Compare").click();
  await unfold(page, "At a low");
  await page.getByLabel("Low FPR 1").fill("10");
  await page.getByLabel("Low FPR 1").press("Enter");
  const row = page.getByLabel("TPR at low FPRs").locator("tbody tr").first();
  await expect(row).toContainText(/43\.2%.*12\.9.*66\.2%.*100.*1,000/);
});
