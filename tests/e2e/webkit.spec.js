// WebKit is Safari's engine. This journey relies only on the page's hooks and on two buttons.
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { asCsv, FOUR_ROWS, ROOT, staticHost } from "./site.js";
import { withWebKit } from "./webkit.js";

test.skip(!process.env.WEBKIT_DRIVER, "WebKit is not installed.");

const [HOME_KEY, ENTER_KEY, BACKSPACE] = ["\uE011", "\uE007", "\uE003"];

/** Every positive outscores every negative. The file is longer than any one chunk of it. */
const MANY_ROWS = asCsv(
  "label,score",
  Array.from({ length: 150_000 }, (_, row) => [Number(row >= 100_000), row / 150_000]),
);

function jobsOn(page, folder) {
  const read = (names) => [
    document.querySelector('[role="alert"]')?.textContent ?? "",
    ...names.flatMap((name) =>
      Array.from(document.querySelectorAll(`[data-value="${name}"]`), (node) => node.textContent),
    ),
  ];
  const shows = (names, texts) =>
    expect.poll(() => page.evaluate(read, names), { intervals: [100] }).toEqual(["", ...texts]);
  const write = (name, body) => {
    writeFileSync(`${folder}/${name}`, body);
    return `${folder}/${name}`;
  };
  const pick = (file) => page.type('//label[normalize-space()="Open files"]//input', file);
  const click = (name) => page.click(`//button[normalize-space()="${name}"]`);
  const counts = (...texts) => shows(["tp", "fn", "fp", "tn"], texts.map(String));

  return {
    counts,
    async visit(url) {
      await page.goto(url);
      const hasCounts = () => document.querySelector('[data-value="tp"], [role="alert"]') !== null;
      await expect.poll(() => page.evaluate(hasCounts), { intervals: [100] }).toBe(true);
      await shows([], []);
    },
    async openEachFormat() {
      await pick(write("many.csv", MANY_ROWS));
      await counts(50_000, 0, 25_000, 75_000);
      await pick(`${ROOT}/tests/fixtures/containers/zstd.parquet`);
      await shows(["auc"], ["0.750"]);
      await pick(write("packed.csv.gz", gzipSync("label,score\n1,0.9\n0,0.2\n0,0.1\n")));
      await counts(1, 0, 0, 2);
      await pick(`${ROOT}/tests/fixtures/containers/sheets.xlsx`);
      await shows(["auc"], ["0.750"]);
      await pick(`${ROOT}/tests/fixtures/arrays/splits.RData`);
      const asks = () => document.querySelector('[role="alert"]') !== null;
      await expect.poll(() => page.evaluate(asks), { intervals: [100] }).toBe(true);
      await click("train");
      await shows(["auc"], ["1.000"]);
      const members = ["label,score\n1,0.9\n1,0.8\n", "1,0.7\n0,0.1\n"].map((text) => gzipSync(text));
      await pick(write("members.csv.gz", Buffer.concat(members)));
      await counts(3, 0, 0, 1);
      await pick(write("four.csv", FOUR_ROWS));
      await shows(["auc"], ["0.750", "1.000"]);
    },
    async moveThreshold() {
      await page.type('//*[@aria-label="Threshold"]', HOME_KEY);
      await counts(2, 0, 2, 0);
      await page.type('//*[@aria-label="Threshold value"]', `${BACKSPACE.repeat(10)}0.75${ENTER_KEY}`);
      await counts(1, 1, 0, 2);
    },
    /** WebDriver has no way to fetch a download, so the file is taken from the page. */
    async save(name) {
      await click("Export");
      const asks = () => document.querySelector(".purposes") !== null;
      await expect.poll(() => page.evaluate(asks), { intervals: [100] }).toBe(true);
      await page.click('//label[contains(., "A slide")]//input');
      await page.evaluate(() => {
        const create = URL.createObjectURL;
        URL.createObjectURL = (blob) => {
          window.made = blob;
          return create(blob);
        };
        HTMLAnchorElement.prototype.click = () => {
          window.downloaded = window.made;
        };
      });
      // WebKit's driver does not scroll a dialog to a button that is at its edge.
      const scrolled = () => {
        document.querySelector("dialog")?.scrollTo(0, 1e4);
        return document.querySelector('[aria-label="Link"]') !== null;
      };
      await expect.poll(() => page.evaluate(scrolled), { intervals: [100] }).toBe(true);
      await click("Save as one HTML file");
      await expect.poll(() => page.evaluate(() => "downloaded" in window), { intervals: [100] }).toBe(true);
      return pathToFileURL(write(name, await page.evaluate(() => window.downloaded.text()))).href;
    },
  };
}

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test("in WebKit: open each format, move the threshold and save, on the site and from disk", async ({}, info) => {
  const [host, folder] = [await staticHost(), info.outputDir];
  mkdirSync(folder, { recursive: true });
  await withWebKit(folder, async (page) => {
    const jobs = jobsOn(page, folder);
    await jobs.visit(host.url);
    for (const name of ["first.html", "second.html"]) {
      await jobs.openEachFormat();
      await jobs.moveThreshold();
      const inked = () =>
        [...document.querySelectorAll("canvas")]
          .filter(({ width, height }) => width * height > 0)
          .some((canvas) =>
            canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
          );
      await expect.poll(() => page.evaluate(inked)).toBe(true);
      await jobs.visit(await jobs.save(name));
      await jobs.counts(1, 1, 0, 2);
    }
  }).finally(host.close);
});
