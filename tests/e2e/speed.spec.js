// What makes the page quick must change no result.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import config from "./playwright.config.js";
import { asCsv, blankTest, button, expect, manyRows, open, ROOT, slider, tab, test, value } from "./site.js";

const { launchOptions } = config.use;
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--js-flags=--expose-gc"] } });

blankTest(
  "the first screen is a picture, then live on a small download, and then complete",
  async ({ page, host }) => {
    const held = {};
    for (const name of ["viewer", "core"]) {
      const gate = new Promise((resolve) => {
        held[name] = resolve;
      });
      await page.route(`**/${name}_bg-*.wasm`, (route) => gate.then(() => route.continue()));
    }
    await page.goto(host.url);
    await expect(page.locator(".first-picture img").last()).toHaveJSProperty("naturalWidth", 436);
    held.viewer();
    await slider(page).press("ArrowRight");
    await page.getByText("PR", { exact: true }).click();
    await expect(page.getByRole("img", { name: /^Precision/ })).toBeVisible();
    const sizes = host.requests.map((url) => {
      const name = url.replace("/some/project/", "") || "index.html";
      return gzipSync(readFileSync(`${ROOT}/dist/${name}`)).length;
    });
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(340_000);

    const before = await page.locator(".deciding, .counts .matrix").allTextContents();
    await tab(page, "Compare").click();
    await expect(page.getByRole("status").filter({ hasText: "Loading" })).toBeVisible();
    held.core();
    await expect(value(page, "comparison")).toContainText("paired DeLong");
    await tab(page, "Threshold").click();
    expect(await page.locator(".deciding, .counts .matrix").allTextContents()).toEqual(before);
    // The build evaluated the example by itself, so the example's own file must agree with it.
    const aucs = await value(page, "auc").allTextContents();
    await page.getByLabel("Examples").selectOption("twenty");
    await expect(page.locator(".source")).toContainText("twenty.csv");
    await page.getByLabel("Examples").selectOption("spam");
    await expect(value(page, "auc")).toHaveText(aucs);
  },
);

blankTest(
  "without a connection, the first screen stays live, and a tab opens at the second try",
  async ({ page, host }) => {
    await page.route("**/core_bg-*.wasm", (route) => route.abort());
    await page.goto(host.url);
    await tab(page, "Compare").click();
    await expect(page.getByRole("alert")).toContainText("Check your connection");
    const found = await value(page, "tp").textContent();
    await slider(page).press("Home");
    await expect(value(page, "tp")).not.toHaveText(found);
    await page.unrouteAll();
    await tab(page, "Compare").click();
    await expect(value(page, "comparison")).toContainText("paired DeLong");
    page.errors.length = 0;
  },
);

test("a large file gives the same result for any number of workers", async ({ page }) => {
  // The notes hold lines that look like rows, and one of them is so long that a segment starts inside it.
  const note = (lines) => `"${"\n1,0.5,0.5,x".repeat(lines)}\n"`;
  const rows = manyRows(150_000, 7).map((row, at) => [...row, at % 20_000 === 19_999 ? note(50_000) : "x"]);
  const text = asCsv("label,new,old,note", rows);
  const results = [];
  for (const cores of [1, 2, 4]) {
    await page.evaluate(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }),
      cores,
    );
    let started = 0;
    page.removeAllListeners("worker").on("worker", (worker) => {
      started++;
      // A collection in the middle of a read must not stop it.
      if (cores < 4) worker.evaluate(() => setInterval(globalThis.gc, 5)).catch(() => {});
    });
    await open(page, { [`on-${cores}.csv`]: text });
    await expect(page.locator(".source")).toContainText(`on-${cores}.csv 150,000 rows`);
    expect(started).toBe(cores);
    results.push(await page.locator(".models, .matrix").allTextContents());
  }
  expect(results.slice(1)).toEqual([results[0], results[0]]);
});

test("a large CSV's column that was left unread can be made a model", async ({ page }) => {
  const names = Array.from({ length: 45 }, (_, at) => `x${at}`);
  const line = (row) => [
    row % 2,
    (row + 500 * (row % 2)) / 1500,
    ...names.map((_, at) => `${row % 9}.${row + at}`),
  ];
  const block = Array.from({ length: 1000 }, (_, row) => `${line(row).join(",")}\n`).join("");
  const path = test.info().outputPath("wide.csv");
  writeFileSync(path, `label,prob,${names.join(",")}\n${block.repeat(1000)}`);
  await page.getByLabel("Open files").setInputFiles(path);
  await expect(page.locator(".source")).toContainText("1,000,000 rows", { timeout: 60_000 });
  await expect(value(page, "auc")).toHaveCount(1);
  await button(page, "How it was read").click();
  await page.getByLabel("Role of x2", { exact: true }).selectOption("score");
  await expect(value(page, "auc")).toHaveCount(2, { timeout: 60_000 });
});

test("a Parquet column that was left unread can be made a model", async ({ page }) => {
  await page.getByLabel("Open files").setInputFiles(`${ROOT}/tests/fixtures/container-kinds/wide.parquet`);
  await expect(value(page, "auc")).toHaveCount(1);
  await page.getByLabel("Add a feature as a model").selectOption("x2");
  await expect(value(page, "auc")).toHaveCount(2);
});

blankTest(
  "an idle page fetches the whole core, but starts spare workers only for a file",
  async ({ page, host }) => {
    await page.clock.install();
    await page.goto(host.url);
    await expect.poll(() => page.workers().length).toBe(1);
    await tab(page, "Rows").click();
    await expect(page.getByLabel("Rows in this cell")).toContainText("line");
    await page.clock.runFor(2000);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(page.workers()).toHaveLength(1);
    await page.dispatchEvent("body", "dragenter");
    await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  },
);
