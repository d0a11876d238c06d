// The element runs on plain pages outside the checkout, from the script alone.
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import {
  blankTest,
  button,
  expect,
  expectCounts,
  FOUR_ROWS,
  ROOT,
  slider,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

const COLUMNS = { label: [1, 0, 1, 0], score: [0.9, 0.7, 0.6, 0.1] };
const SCRIPT = createRequire(import.meta.url).resolve("roc-explorer/element");

let folder;
test.beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), "roc-page-"));
});
test.afterEach(() => rmSync(folder, { recursive: true }));

async function showPage(page, body) {
  copyFileSync(SCRIPT, path.join(folder, "element.js"));
  const html = `<!doctype html><meta charset="utf-8">${body}<script src="element.js"></script>`;
  writeFileSync(path.join(folder, "notes.html"), html);
  await page.goto(pathToFileURL(path.join(folder, "notes.html")).href);
  return page.locator("roc-explorer").all();
}

const give = (element, data) => element.evaluate((node, data) => void Object.assign(node, { data }), data);

blankTest("the example page reads a URL and arrays, and hears of changes", async ({ page, host }) => {
  await page.goto(`${host.url}element.html`);
  const spam = page.locator("#spam");
  await expect(page.locator("#misses")).toHaveText(await value(spam, "fn").innerText());
  await type(thresholdField(page.locator("roc-explorer").last()), "0");
  await expect(value(spam, "fn")).not.toHaveText("0");
  await slider(spam).press("Home");
  await expect(page.locator("#misses")).toHaveText("0");
  await expect(page.locator("#small .chart")).toHaveCount(1);
  await expect(value(page.locator("#small"), "tp")).toHaveCount(0);
});

blankTest("an element with only some panels shows the design, and reports by it", async ({ page }) => {
  const [element] = await showPage(page, '<roc-explorer panels="matrix"></roc-explorer>');
  await element.evaluate(
    (node, text) => void Object.assign(node, { data: new File([text], "people.csv") }),
    readFileSync(`${ROOT}/tests/cases/design/people-shared.csv`, "utf8"),
  );
  await expect(value(element, "design")).toContainText("60 clusters by patient_id");
  await expectCounts(element, 45, 68, 27, 130);
});

blankTest("elements keep their own state, and the event gives the report's point", async ({ page }) => {
  const [first, second] = await showPage(
    page,
    `<roc-explorer threshold="0.65" panels="threshold matrix"></roc-explorer><roc-explorer threshold="0.05"></roc-explorer>
     <script>
       document.querySelector("roc-explorer").data = ${JSON.stringify(COLUMNS)};
       addEventListener("change", (event) => (window.point = event.detail));
     </script>`,
  );
  await second.evaluate(
    (node, text) => void Object.assign(node, { data: new File([text], "a.csv") }),
    FOUR_ROWS,
  );
  await expectCounts(first, 1, 1, 1, 1);
  await expectCounts(second, 2, 0, 2, 0);
  await type(thresholdField(first), "0.6");
  await expectCounts(first, 2, 0, 1, 1);
  await expectCounts(second, 2, 0, 2, 0);
  const [point, threshold, report] = await first.evaluate(async (node) => [
    window.point,
    node.threshold,
    await node.report(),
  ]);
  expect([point.tp, point.fp, threshold, report.models[0].auc]).toEqual([2, 1, 0.6, 0.75]);
  expect(point).toEqual(report.models[0].point);
  await first.evaluate((node) => node.setAttribute("threshold", "0.8"));
  await expectCounts(first, 1, 1, 0, 2);
});

test("it leaves the page's styles, history, drops, pastes and errors alone", async ({ page }) => {
  const style =
    "<style>button, td, div { color: red !important; font-size: 60px } html { font-size: 8px }</style>";
  const [element] = await showPage(page, `${style}<p class="card">Notes</p><roc-explorer></roc-explorer>`);
  const pageState = () =>
    page.evaluate(() => {
      const { font, padding, background } = getComputedStyle(document.querySelector("p"));
      return [
        location.href,
        history.length,
        document.title,
        document.styleSheets.length,
        font,
        padding,
        background,
      ];
    });
  const before = await pageState();
  await give(element, COLUMNS);
  await type(thresholdField(element), "0.8");
  await button(element, "Choose a threshold").click();
  await expect(button(element, "Choose a threshold")).not.toHaveCSS("color", "rgb(255, 0, 0)");
  await expect(element.locator(".root")).toHaveCSS("font-size", "15px");
  const untouched = await page.evaluate(() => {
    const data = new DataTransfer();
    data.setData("text/plain", "label,score\n1,2\n0,1\n");
    data.items.add(new File(["label,score\n1,2\n0,1\n"], "other.csv"));
    const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    const events = [
      new DragEvent("drop", init),
      new ClipboardEvent("paste", init),
      new ErrorEvent("error", init),
    ];
    return events.map((event) => document.body.dispatchEvent(event));
  });
  expect(untouched).toEqual([true, true, true]);
  await expectCounts(element, 1, 1, 0, 2);
  await expect(element.getByRole("alert")).toHaveCount(0);
  expect(await pageState()).toEqual(before);
});

blankTest("it follows its own width and the page's colours", async ({ page }) => {
  const [element] = await showPage(page, "<div><roc-explorer></roc-explorer></div>");
  await give(element, COLUMNS);
  const root = element.locator(".root");
  await expect(value(element, "auc")).toHaveText("0.750");
  for (const width of [1200, 800, 360]) {
    await element.evaluate((node, width) => node.parentNode.style.setProperty("width", `${width}px`), width);
    await expect.poll(() => root.evaluate((node) => node.scrollWidth)).toBe(width);
  }
  const box = await element.boundingBox();
  await page.setViewportSize({ width: 700, height: 1400 });
  await page.addStyleTag({ content: "html { font-size: 40px }" });
  expect(await element.boundingBox(), "the page's font and the window change no size").toEqual(box);
  await expect(root).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.evaluate(() => document.body.setAttribute("style", "background: #111; color: #eee"));
  await expect(root).toHaveCSS("background-color", "rgb(20, 22, 27)");
});

blankTest("it frees its workers when it is removed, and comes back as it was", async ({ page }) => {
  const [element] = await showPage(page, "<roc-explorer></roc-explorer>");
  await give(element, COLUMNS);
  await type(thresholdField(element), "0.8");
  expect(page.workers()).not.toEqual([]);
  const handle = await element.elementHandle();
  await handle.evaluate((node) => node.remove());
  await expect.poll(() => page.workers().length).toBe(0);
  await handle.evaluate((node) => document.body.append(node));
  await expectCounts(element, 1, 1, 0, 2);
});

blankTest("a mistake is named inside the element, and the next data opens", async ({ page }) => {
  const [element, other] = await showPage(
    page,
    '<roc-explorer></roc-explorer><roc-explorer panels="rock"></roc-explorer>',
  );
  await expect(other.getByRole("alert")).toContainText("No panel is called “rock”. Choose from:");
  await give(element, { label: [1, 0], score: [0.5] });
  await expect(element.getByRole("alert")).toContainText("“label” has 2 values, but “score” has 1");
  await expect(element.evaluate((node) => node.report())).rejects.toThrow("has 2 values");
  await give(element, COLUMNS);
  await expect(value(element, "auc")).toHaveText("0.750");
  await expect(element.getByRole("alert")).toHaveCount(0);
});

blankTest("it reads an SPSS file", async ({ page }) => {
  const [element] = await showPage(page, "<roc-explorer></roc-explorer>");
  const bytes = [...readFileSync(`${ROOT}/tests/fixtures/arrays/compressed.sav`)];
  await element.evaluate((explorer, bytes) => {
    explorer.data = [new File([new Uint8Array(bytes)], "study.sav")];
  }, bytes);
  await expect(value(element, "auc")).toHaveText(/^0\.81[23]$/);
});

test("a released file of columns opens", async ({ page }) => {
  await page.getByLabel("Open files").setInputFiles(`${ROOT}/tests/fixtures/released/columns-1.bin`);
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
  await type(thresholdField(page), "0.7");
  await expectCounts(page, 1, 1, 1, 1);
});

blankTest("each documented view and part can be shown alone, with one slider", async ({ page }) => {
  const signs = {
    choose: "Use 0.9",
    validate: "I want",
    hold: "I want",
    compare: "has an AUC of 0.750",
    calibration: "Decision curve",
    groups: "For whom",
    "matrix rows": "misses 0 of 2",
    thresholds: "5 thresholds",
    table: "5 thresholds",
  };
  const [element] = await showPage(page, "<roc-explorer></roc-explorer>");
  await give(element, { label: [1, 0, 1, 0, 0, 0], score: [0.9, 0.8, 0.6, 0.8, 0.1, 0.1] });
  for (const [panels, sign] of Object.entries(signs)) {
    await element.evaluate((node, panels) => node.setAttribute("panels", panels), panels);
    await expect(element.locator(".view"), panels).toContainText(sign);
    await expect(slider(element), panels).toHaveCount(1);
    await expect(value(element, "tp"), panels).toHaveCount(Number(panels.includes("matrix")));
  }
});
