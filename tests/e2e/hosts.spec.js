// The element runs in React, in Vue and on a plain page, each under a usual Content-Security-Policy.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { build } from "vite";
import { asCsv, blankTest, button, expect, manyRows, ROOT, slider, value } from "./site.js";

// In one worker, the apps are bundled only once.
blankTest.describe.configure({ mode: "default" });

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
const COLUMNS = { label: [1, 0, 1, 0], a: [0.9, 0.7, 0.6, 0.1], b: [58, 53, 57, 52] };
const CSV = "label,a,b\n1,0.9,58\n0,0.7,53\n1,0.6,57\n0,0.1,52\n";

let server;
blankTest.beforeAll(async () => {
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    root: ROOT,
    build: { write: false, minify: false, rolldownOptions: { input: `${ROOT}/tests/e2e/host-apps.js` } },
  });
  const files = {
    "/": [
      "text/html",
      '<!doctype html><meta charset="utf-8"><body><script type="module" src="apps.js"></script>',
    ],
    "/apps.js": ["text/javascript", output[0].code],
    "/scores.csv": ["text/csv", CSV],
  };
  server = createServer((request, response) => {
    const [type, body] = files[request.url] ?? ["text/plain", ""];
    response.writeHead(200, { "Content-Type": type, "Content-Security-Policy": POLICY }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
});
blankTest.afterAll(() => server.close().closeAllConnections());

/** The page counts the events, and each request to a worker to read files. */
function watch() {
  Object.assign(window, { heard: [], readings: 0, violations: [] });
  addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  addEventListener(
    "change",
    (event) => {
      // Endless events would freeze the tab, so they fail the test instead.
      if (window.heard.push(event.detail) > 50) event.stopImmediatePropagation();
    },
    true,
  );
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...others) {
    if (Object.values(message).includes("load")) window.readings++;
    post.call(this, message, ...others);
  };
  window.add = (properties) =>
    document.body.appendChild(Object.assign(document.createElement("roc-explorer"), properties));
  window.pointsOf = async (element) =>
    (await element.report()).models.map(({ point }) => `${point.threshold} ${point.origin}`);
}

const test = blankTest.extend({
  page: async ({ page }, use) => {
    await page.addInitScript(watch);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await use(page);
    expect(await page.evaluate(() => window.violations)).toEqual([]);
  },
});

test("under the policy, the font, the styles, every view, resampling and every reader work", async ({
  page,
}) => {
  const rows = manyRows(60, 2).map((row, at) => [...row, at % 4 < 2 ? "north" : "south"]);
  await page.evaluate((text) => void add({ data: new File([text], "a.csv") }), asCsv("label,a,b,site", rows));
  await expect(page.locator(".root")).toHaveCSS("font-size", "15px");
  await expect(value(page, "auc").first()).toBeVisible();
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).toEqual(["loaded"]);
  for (const view of await page.getByRole("tab").all()) {
    await view.click();
    await expect(view).toHaveAttribute("aria-selected", "true");
  }
  await expect
    .poll(() =>
      page.evaluate(async () => (await document.querySelector("roc-explorer").report()).models[0].validation),
    )
    .toBeTruthy();
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (const name of ["columnar.parquet", "workbook.xlsx", "zipped.csv.gz"]) {
    const auc = await page.evaluate(
      async ([name, bytes]) => {
        const element = document.querySelector("roc-explorer");
        element.data = new File([new Uint8Array(bytes)], name);
        return (await element.report()).models[0].auc;
      },
      [name, [...readFileSync(`${ROOT}/tests/cases/files/${name}`)]],
    );
    expect(auc, name).toBeGreaterThan(0.5);
  }
});

for (const [framework, kinds] of Object.entries({
  React: ["columns", "file", "address"],
  Vue: ["columns", "file"],
})) {
  test(`${framework} has its data read once, and hears each change once`, async ({ page }) => {
    for (const [at, kind] of kinds.entries()) {
      await page.evaluate(([framework, kind]) => mount[framework](kind), [framework, kind]);
      const app = page.locator("section").nth(at);
      const points = () => app.locator("roc-explorer").evaluate((element) => pointsOf(element));
      await expect(app.locator(".heard")).toHaveText("2");
      const [a, b] = await points();
      expect([a, b].join(), kind).not.toContain("manual");
      await slider(app).press("End");
      await expect(app.locator(".heard")).toHaveText("0");
      expect(
        (await points()).filter((point) => [a, b].includes(point)),
        kind,
      ).toHaveLength(1);
      expect(await page.evaluate(() => [readings, heard.length]), kind).toEqual([at + 1, 2 * (at + 1)]);
    }
  });
}

test("Vue clears the threshold without moving it, and can still set it to 0", async ({ page }) => {
  await page.evaluate(() => mount.Vue("columns"));
  await expect(page.locator(".heard")).toHaveText("2");
  const [first, cleared, zero] = await page.evaluate(async () => {
    const seen = [];
    for (const next of [vuePoint.value, null, { threshold: 0 }]) {
      vuePoint.value = next;
      seen.push(await pointsOf(document.querySelector("roc-explorer")));
    }
    return seen;
  });
  expect(cleared).toEqual(first);
  expect(zero).toEqual(["0 manual", "0 manual"]);
});

test("setting the threshold that it has changes nothing", async ({ page }) => {
  const seen = await page.evaluate(async (data) => {
    const element = add({ data, scores: ["a", "b"] });
    element.addEventListener("change", ({ detail }) => {
      element.threshold = detail.threshold;
    });
    const first = await pointsOf(element);
    for (const same of [element.threshold, String(element.threshold), null, undefined])
      element.threshold = same;
    const echoed = [await pointsOf(element), heard.length];
    element.data = { ...data, label: [1, 0, 1, 1] };
    const next = await pointsOf(element);
    element.threshold = Infinity;
    const infinite = [await pointsOf(element), element.threshold, heard.length];
    element.threshold = 0.3;
    element.threshold = "Infinity";
    await element.report();
    return { first, echoed, next, infinite, events: heard.length };
  }, COLUMNS);
  expect([...seen.first, ...seen.next].join()).not.toContain("manual");
  expect(seen.echoed).toEqual([seen.first, 1]);
  expect(seen.infinite).toEqual([["Infinity manual", "Infinity manual"], Infinity, 3]);
  expect(seen.events, "settings that end as they were give no event").toBe(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a threshold that is set before or while data opens applies to every model", async ({ page }) => {
  const seen = await page.evaluate(async (data) => {
    const element = add({ data, scores: ["a"] });
    await element.report();
    Object.assign(element, { threshold: element.threshold, scores: ["a", "b"] });
    const before = await pointsOf(element);
    // The last step of a reading starts with this request.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...others) {
      if (Object.values(message).includes("evaluate")) element.threshold = 0.65;
      post.call(this, message, ...others);
    };
    element.data = { ...data, label: [1, 0, 1, 1] };
    return [before, await pointsOf(element)];
  }, COLUMNS);
  expect(seen).toEqual([
    ["0.5 manual", "0.5 manual"],
    ["0.65 manual", "0.65 manual"],
  ]);
});

test("inputs are copied, and are read again only if their values differ", async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const [data, scores] = [{ label: [1, 0, 1, 0], a: Float64Array.of(0.9, 0.7, 0.6, 0.1) }, ["a"]];
    const [element, seen] = [add({ data, scores }), {}];
    const note = async (step) => {
      seen[step] = [(await element.report()).models[0].auc, readings];
    };
    [data.a[2], scores[0]] = [0.8, "absent"];
    await note("mutated");
    element.data = data;
    await note("set again");
    const file = (score) => new File([`label,a\n1,0.9\n0,0.7\n1,${score}\n0,0.1\n`], "a.csv");
    element.data = file(0.6);
    while (readings < 3) await new Promise((resolve) => setTimeout(resolve));
    Object.assign(element, { data: [file(0.6)], scores: ["a"] });
    await note("equal, while it is read");
    element.data = file(0.8);
    await note("of equal size");
    element.data = file(0.6);
    element.data = file(0.8);
    await note("changed back");
    element.data = { label: [1, 0, 1, 0], a: [0.9, 0.7, 0.6, 0.1] };
    element.remove();
    await new Promise((resolve) => setTimeout(resolve));
    document.body.append(element);
    await note("removed at once");
    return seen;
  });
  expect(seen).toEqual({
    mutated: [0.75, 1],
    "set again": [1, 2],
    "equal, while it is read": [0.75, 3],
    "of equal size": [1, 4],
    "changed back": [1, 4],
    "removed at once": [0.75, 5],
  });
});

blankTest("importing it in Node does nothing", () => {
  const script = `const names = () => Reflect.ownKeys(globalThis).length;
    const before = names();
    await import("roc-explorer/element");
    process.stdout.write(String(names() - before));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT });
  expect(String(printed)).toBe("0");
});

blankTest("in an iframe, the lab's ROC curves have a way back to the lab", async ({ page, host }) => {
  await page.goto(`${host.url}?embed#v=1&page=lab`);
  await page.getByRole("checkbox", { name: /tree/i }).uncheck();
  await button(page, "Cross-validate and show the ROC curves").click();
  await expect(value(page, "tp")).toBeVisible();
  await page.getByRole("link", { name: "Back" }).click();
  await expect(button(page, "Cross-validate and show the ROC curves")).toBeVisible();
  await expect(page.getByRole("link", { name: "Back" })).toHaveCount(0);
});
