// Every journey runs on dist/, under a sub-path of a plain static host, and fails on any error in the page.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { test as base, expect } from "@playwright/test";

export { expect };

export const ROOT = path.join(import.meta.dirname, "../..");
const PREFIX = "/some/project/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Most journeys start on the example whose curves cross. */
const models = ["biopsies.csv:worst symmetry", "biopsies.csv:concavity error"];
const state = { example: "biopsies", files: [], models, sheets: {}, choices: {}, view: {}, layout: {} };
const BIOPSIES = `#v=1&page=explore&state=${Buffer.from(JSON.stringify(state)).toString("base64url")}`;

export async function staticHost() {
  const [requests, host] = [[], { isDown: false }];
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.destroy();
    requests.push(request.url);
    const address = new URL(request.url, "http://host").pathname;
    const name = address.startsWith(PREFIX)
      ? address.replace(/\/$/, "/index.html").slice(PREFIX.length)
      : "missing";
    const body = await readFile(path.join(ROOT, "dist", name)).catch(() => undefined);
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response
      .writeHead(body ? 200 : 404, { "Content-Type": type, "Access-Control-Allow-Origin": "*" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${PREFIX}`, requests, close });
}

async function showExample(page, host) {
  await page.goto(host.url + BIOPSIES);
  await expect(value(page, "auc").first()).toHaveText("0.737");
}

function errorsOf(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const host = await staticHost();
    await use(host);
    host.close();
  },
  shared: [
    async ({ browser }, use, { project }) => {
      const [host, page] = [await staticHost(), await browser.newPage({ viewport: project.use.viewport })];
      await use({ host, page, errors: errorsOf(page) });
      await page.close();
      host.close();
    },
    { scope: "worker" },
  ],
  startsOnExample: true,
  page: async ({ page, host, startsOnExample }, use) => {
    const errors = errorsOf(page);
    if (startsOnExample) await showExample(page, host);
    await use(Object.assign(page, { errors }));
    expect(errors).toEqual([]);
  },
});

/** A journey that goes to an address of its own need not wait for the example. */
export const blankTest = test.extend({ startsOnExample: false });

/** These journeys take turns on one page, which saves its start. They may only open files and use the controls. */
export const quickTest = test.extend({
  host: ({ shared }, use) => use(shared.host),
  page: async ({ shared: { host, page, errors } }, use) => {
    await showExample(page, host);
    // The last journey's example stays on the screen until this one is open, and has its entry in the history.
    await page.waitForFunction(() => history.state !== null);
    await use(page);
    // Leaving the explorer resets what its panels remember, and the next link resets the rest.
    await page.goto(`${host.url}#v=1&page=help`);
    await page.locator(".help").waitFor();
    expect(errors.splice(0)).toEqual([]);
  },
});

export const value = (page, name) => page.locator(`[data-value="${name}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const slider = (page) => page.getByRole("slider", { name: "Threshold", exact: true });
export const thresholdField = (page) => page.getByRole("textbox", { name: "Threshold value" });

export async function expectCounts(page, tp, fn, fp, tn) {
  for (const [cell, count] of Object.entries({ tp, fn, fp, tn }))
    await expect(value(page, cell)).toHaveText(String(count));
}

/** `files` maps names to their text or bytes. */
export function open(page, files, input = "Open files") {
  const list = Object.entries(files).map(([name, body]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(body),
  }));
  return page.getByLabel(input).setInputFiles(list);
}

export const pickFixture = (page, name) =>
  page.getByLabel("Open files").setInputFiles(`${ROOT}/tests/fixtures/page/${name}`);

export async function openFixture(page, name) {
  await pickFixture(page, name);
  await expect(page.locator(".source")).toContainText(name);
}

export async function openExample(page, name) {
  await page.getByLabel("Examples").selectOption(name);
  await expect(page.locator(".source")).toContainText(`${name}.csv`);
  await expect(page.getByLabel("Examples")).toHaveValue("");
}

export async function type(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

export const FOUR_ROWS = "label,a,b\n1,0.9,0.8\n0,0.7,0.3\n1,0.6,0.7\n0,0.1,0.2\n";

/** The bytes of the file that a button saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path());
}

export const tab = (page, name) => page.getByRole("tab", { name, exact: true });
export const unfold = (page, summary) => page.locator(".summary, summary", { hasText: summary }).click();

/** Opens all the details of the view that change no setting. */
export async function unfoldAll(page) {
  const closed = page
    .locator('.footer .summary[aria-expanded="false"]')
    .filter({ hasNotText: /Two thresholds|Plan a|At a low|Recalibrate/ });
  while (await closed.count()) {
    const name = await closed.first().textContent();
    await closed.first().click();
    await expect(button(page, name)).toHaveAttribute("aria-expanded", "true");
  }
}

export const purpose = (page, name) => page.getByRole("radio", { name: `A ${name}` }).check();

export async function exportFor(page, name) {
  await button(page, "Export").click();
  await purpose(page, name);
}

export async function linkOf(page) {
  await exportFor(page, "slide");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await button(page, "Close").click();
  return link;
}

export const stateInAddress = (page) =>
  Buffer.from(/state=([\w-]+)/.exec(page.url())?.[1] ?? "", "base64url").toString();

export const sample = (name) => readFile(`${ROOT}/www/samples/${name}.csv`, "utf8");

/** Seeded rows of a label and two scores, the first the better. */
export function manyRows(rows, onePositiveIn) {
  let state = 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return Array.from({ length: rows }, (_, row) => {
    const label = Number(row % onePositiveIn === 0);
    return [label, ...[8, 3].map((power) => uniform() ** (label ? 1 / power : power))];
  });
}

export const asCsv = (header, rows) => `${header}\n${rows.join("\n")}\n`;
