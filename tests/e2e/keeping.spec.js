// The user's work survives other file names, reloads, presenting and a lost connection.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  asCsv,
  blankTest,
  button,
  expect,
  expectCounts,
  exportFor,
  FOUR_ROWS,
  linkOf,
  manyRows,
  open,
  ROOT,
  saved,
  slider,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

async function followLinkTo(page, files) {
  await open(page, files);
  await expectCounts(page, 2, 0, 1, 1);
  await type(thresholdField(page), "0.8");
  const link = await linkOf(page);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("This link holds the settings for")).toBeVisible();
}

test("a link's settings reach a file with another name and one more column, and say so", async ({ page }) => {
  await followLinkTo(page, { "mine.csv": FOUR_ROWS });
  await open(page, { "other.csv": "label,x\n1,0.9\n0,0.1\n" });
  await expect(page.getByText("They do not fit other.csv")).toBeVisible();
  await expectCounts(page, 1, 0, 0, 1);
  await open(page, { "mine (1).csv": "label,c,a,b\n1,.1,.9,.8\n0,.2,.7,.3\n1,.4,.6,.7\n0,.3,.1,.2\n" });
  await expectCounts(page, 1, 1, 0, 2);
  await button(page, "Use the usual settings").click();
  await expect(thresholdField(page)).toHaveValue("0.5");
});

test("a link's files may be opened in steps", async ({ page }) => {
  const [one, two] = [{ "one.csv": FOUR_ROWS }, { "two.csv": FOUR_ROWS.replace("a,b", "c,d") }];
  await followLinkTo(page, { ...one, ...two });
  await open(page, two);
  await expect(page.getByText("Open the other file too")).toBeVisible();
  await open(page, one);
  await expect(value(page, "auc")).toHaveCount(4);
  await expectCounts(page, 1, 1, 0, 2);
});

test("a link to pasted cells asks for those cells", async ({ page }) => {
  await followLinkTo(page, { "pasted text": FOUR_ROWS });
  await expect(page.getByText("Paste the same cells again")).toBeVisible();
});

test("a saved file keeps its validation and, after a reload, its own settings", async ({ page }, info) => {
  await open(page, { "long.csv": asCsv("label,a,b", manyRows(31_000, 2)) });
  await expect(page.locator(".source")).toContainText("long.csv");
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("f1");
  await tab(page, "Validate").click();
  await unfold(page, "Settings");
  await page.getByLabel("Method").selectOption("kfold");
  await button(page, "Validate it").click();
  await expect(value(page, "validation")).toContainText("held-out");
  const [validation, tp] = await Promise.all(
    ["validation", "tp"].map((name) => value(page, name).textContent()),
  );
  await exportFor(page, "slide");
  writeFileSync(info.outputPath("a.html"), await saved(page, "Save as one HTML file"));
  await page.goto(pathToFileURL(info.outputPath("a.html")).href);
  await expect(value(page, "validation")).toHaveText(validation);
  await slider(page).press("Home");
  await linkOf(page);
  await page.reload();
  await expect(value(page, "tp")).toHaveText(tp);
  await button(page, "Use those settings").click();
  await expect(value(page, "tp")).toHaveText("15500");
});

test("a saved file holds the reader of its R file", async ({ page }, info) => {
  await open(page, { "splits.RData": readFileSync(`${ROOT}/tests/fixtures/arrays/splits.RData`) });
  await button(page, "test").click();
  await expect(value(page, "auc")).toHaveText([/^0\.81[23]$/]);
  await exportFor(page, "slide");
  writeFileSync(info.outputPath("a.html"), await saved(page, "Save as one HTML file"));
  await page.goto(pathToFileURL(info.outputPath("a.html")).href);
  await expect(value(page, "auc")).toHaveText([/^0\.81[23]$/]);
});

blankTest("presenting keeps what was changed", async ({ page, host }) => {
  await page.goto(`${host.url}#v=1&page=lesson&lesson=threshold&step=cells`);
  await type(thresholdField(page), "0.3");
  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("link", { name: "Stop" })).toBeVisible();
  await expectCounts(page, 8, 0, 6, 6);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: "Present" })).toBeVisible();
  await expectCounts(page, 8, 0, 6, 6);
});

test("a large table of thresholds names its size, can be thinned, and reports a failure", async ({
  page,
}) => {
  await open(page, { "long.csv": asCsv("label,a,b", manyRows(30_001, 2)) });
  await expect(page.locator(".source")).toContainText("long.csv");
  await exportFor(page, "program");
  const lines = String(await saved(page, "Thinned thresholds, CSV")).split("\n").length;
  expect([lines > 2000, lines < 20_000]).toEqual([true, true]);
  await page.evaluate(() => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException("raw", "NotReadableError"));
  });
  await button(page, /^All 60,0\d\d thresholds, CSV, about \d\d MB/).click();
  await expect(page.getByRole("dialog")).toContainText("no room for this table");
});

const WORKBOOK = { "book.xls": readFileSync(`${ROOT}/tests/fixtures/container-kinds/merged.xls`) };
const PARTS = {
  Export: [(page) => button(page, "Export").click(), (page) => page.getByRole("dialog")],
  Excel: [(page) => open(page, WORKBOOK), (page) => page.getByText("book.xls 4 rows")],
  Example: [
    (page) => page.getByLabel("Examples").selectOption("twenty"),
    (page) => page.getByText("twenty.csv"),
  ],
  Learn: [
    (page) => page.getByRole("link", { name: "Learn" }).click(),
    (page) => page.locator(".lesson-list").first(),
  ],
};

test("each part works at the second try after a lost connection", async ({ page, host }) => {
  await open(page, { "mine.csv": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  for (const [name, [ask, result]] of Object.entries(PARTS)) {
    host.isDown = true;
    await ask(page);
    await expect(page.getByRole("alert")).toContainText("Check your connection");
    host.isDown = false;
    await ask(page);
    await expect(result(page), name).toBeVisible();
    await page.keyboard.press("Escape");
  }
  page.errors.length = 0;
});

test("after the site is updated, a reload keeps the analysis and leaves no copy behind", async ({ page }) => {
  await open(page, { "mine.csv": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  await type(thresholdField(page), "0.8");
  await page.route("**/dialog-*.js", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await button(page, "Export").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Reload, and keep the analysis").click()]);
  await expectCounts(page, 1, 1, 0, 2);
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  await exportFor(page, "paper");
  await expect(page.getByRole("textbox", { name: "Methods and Results" })).toHaveValue(/^Methods/);
  page.errors.length = 0;
});

test("if the rows cannot be kept, the page does not reload, and says why", async ({ page }) => {
  await open(page, { "pasted text": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  await page.route("**/dialog-*.js", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.evaluate(() => {
    const { put } = Cache.prototype;
    Cache.prototype.put = () => {
      Cache.prototype.put = put;
      return Promise.reject(new DOMException("full", "QuotaExceededError"));
    };
  });
  await button(page, "Export").click();
  const reload = button(page, "Reload, and keep the analysis");
  await reload.click();
  await type(thresholdField(page), "0.8");
  await expectCounts(page, 1, 1, 0, 2);
  await expect(page.getByRole("status").filter({ hasText: "the page was not reloaded" })).toBeVisible();
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  await Promise.all([page.waitForEvent("load"), reload.click()]);
  await expectCounts(page, 1, 1, 0, 2);
  page.errors.length = 0;
});
