// Chromium stands in for older browsers here, with the features that they lack taken away.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, exportFor, FOUR_ROWS, open, saved, test, value } from "./site.js";

test("a plain visit works without the features that came after Safari 16.4", async ({ page, host }) => {
  await page.addInitScript(() => {
    delete URLSearchParams.prototype.size;
    for (const name of ["canParse", "parse"]) delete URL[name];
    delete AbortSignal.any;
    for (const name of ["requestIdleCallback", "scheduler", "Iterator"]) delete window[name];
  });
  await page.goto(`${host.url}?again`);
  await expect(value(page, "tp")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await open(page, { "four.csv": FOUR_ROWS });
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
});

const LACKS = [
  ["WebAssembly", () => delete window.WebAssembly, /needs WebAssembly, which is missing or turned off/],
  ["SIMD", () => Object.assign(WebAssembly, { validate: () => false }), /needs WebAssembly with SIMD/],
  ["toSorted", () => delete Array.prototype.toSorted, /browser is too old/],
];

test("without a feature, the site and a saved file say so, and name the browsers that work", async ({
  page,
  host,
}, info) => {
  await exportFor(page, "slide");
  writeFileSync(info.outputPath("saved.html"), await saved(page, "Save as one HTML file"));
  for (const [lack, takeAway, message] of LACKS) {
    await page.addInitScript(`if (location.search === "?${lack}") (${takeAway})()`);
    for (const url of [host.url, pathToFileURL(info.outputPath("saved.html")).href]) {
      await page.goto(`${url}?${lack}`);
      await expect(page.getByRole("alert")).toHaveText(message);
      await expect(page.getByRole("alert")).toContainText("Safari 16.4");
      await expect(page.getByLabel("Open files")).toHaveCount(0);
      // The console gets the same message, and no other.
      expect(page.errors.splice(0)).toEqual([expect.stringMatching(message)]);
    }
  }
});
