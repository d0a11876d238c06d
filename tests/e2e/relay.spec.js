import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { asCsv, expect, exportFor, FOUR_ROWS, manyRows, open, saved, test, value } from "./site.js";

test("a saved page refuses a file that it can read only in part, and keeps its analysis", async ({
  page,
}, info) => {
  await open(page, { "four.csv": FOUR_ROWS });
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
  await exportFor(page, "slide");
  writeFileSync(info.outputPath("saved.html"), await saved(page, "Save as one HTML file"));
  await page.goto(pathToFileURL(info.outputPath("saved.html")).href);
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
  await page.evaluate(() => {
    const { slice } = Blob.prototype;
    File.prototype.slice = function (from, to) {
      return from > 0 ? { arrayBuffer: () => Promise.reject(new Error("gone")) } : slice.call(this, from, to);
    };
  });
  await open(page, { "long.csv": asCsv("label,a,b", manyRows(50_000, 2)) });
  await expect(page.getByRole("alert")).toContainText(/long\.csv.*could not be read/);
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
});
