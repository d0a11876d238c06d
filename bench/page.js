// Times the built page. Each measurement has a new browser, so nothing is warm but the example.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("./peers.js").Timed} Timed */

const PATIENCE_MS = 120_000;
/** A person takes about this long to find a file, and then to drag it to its place. */
const IDLE_MS = 2000;
const HOVER_MS = 400;

/** @template T @param {(page: Page) => Promise<T>} use @returns {Promise<T>} */
async function inBrowser(use) {
  const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(PATIENCE_MS);
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** @template T @param {string} url @param {(page: Page) => Promise<T>} use @returns {Promise<T>} */
export function onPage(url, use, idleMs = IDLE_MS) {
  return inBrowser(async (page) => {
    await page.goto(url);
    await page.locator('[data-value="auc"]').first().waitFor();
    await page.waitForTimeout(idleMs);
    return use(page);
  });
}

/** From the first drop, click or change of an input until the frame in which an element first has this text.
 * @param {Page} page @param {() => Promise<unknown>} act @param {string} selector @param {string} text
 * @param {string} [tab] to open as soon as the file is @returns {Promise<number>} */
async function timeUntil(page, act, selector, text, tab) {
  const watch = await page.evaluateHandle(
    ({ selector, text, tab }) => {
      const seconds = new Promise((resolve, reject) => {
        let start = 0;
        for (const type of ["drop", "input", "click"])
          addEventListener(type, () => (start ||= performance.now()), true);
        new MutationObserver((_, observer) => {
          const alert = document.querySelector('[role="alert"]');
          if (alert) reject(new Error(alert.textContent));
          const closed = [...document.querySelectorAll('.tabs [aria-selected="false"]')].find(
            (button) => button.textContent === tab,
          );
          if (
            closed instanceof HTMLElement &&
            document.querySelector(".source")?.textContent.includes("scores-")
          )
            closed.click();
          if (!document.querySelector(selector)?.textContent.includes(text)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      });
      return { seconds };
    },
    { selector, text, tab },
  );
  // Playwright sends a script of its own with this call, which must not run while the page is timed.
  const timed = watch.evaluate(({ seconds }) => seconds);
  await page.waitForTimeout(20);
  await act();
  return timed;
}

/** @param {Page} page @param {string} selector @returns {Promise<number[]>} */
async function decimalsIn(page, selector) {
  return ((await page.locator(selector).allTextContents()).join(" ").match(/0\.\d+/g) ?? []).map(Number);
}

/** Holds the file over the page, and drops it. @param {Page} page @param {string} file @returns {Promise<() => Promise<unknown>>} */
async function dropping(page, file) {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } };
  return async () => {
    await session.send("Input.dispatchDragEvent", { type: "dragEnter", ...drag });
    await session.send("Input.dispatchDragEvent", { type: "dragOver", ...drag });
    await page.waitForTimeout(HOVER_MS);
    await session.send("Input.dispatchDragEvent", { type: "drop", ...drag });
  };
}

/** @param {Page} page @param {string} file @returns {Promise<Timed>} */
export async function open(page, file) {
  const seconds = await timeUntil(page, await dropping(page, file), ".source", "scores-");
  return { seconds, values: await decimalsIn(page, '[data-value="auc"]') };
}

/** @param {Page} page @param {string} file @returns {Promise<Timed>} */
export async function openAndCompare(page, file) {
  const sentence = '[data-value="comparison"]';
  const seconds = await timeUntil(page, await dropping(page, file), sentence, "paired DeLong", "Compare");
  return { seconds, values: (await decimalsIn(page, sentence)).slice(0, 1) };
}

/** Times the verdict, the moves of the slider and the search for slices, on an open file.
 * @param {Page} page @returns {Promise<{ verdict: number, moves: number[], slices: number }>} */
export async function decide(page) {
  await page.waitForTimeout(IDLE_MS);
  // As for the other moves, no pointer rests on the page.
  const show = () => page.getByRole("tab", { name: "Compare" }).press("Enter");
  const verdict = await timeUntil(page, show, "[data-verdict]", "is better");
  await page.getByRole("button", { name: /^Only prob_b/ }).waitFor();
  await page.waitForTimeout(IDLE_MS);
  const moves = await sliderMoves(page);
  const search = () => page.getByRole("button", { name: "Search all columns" }).click();
  const slices = await timeUntil(page, search, '[data-value="slices"]', "kind_0 is w0");
  return { verdict, moves, slices };
}

/** @param {Page} page @returns {Promise<Timed>} */
export async function bootstrap(page) {
  await page.getByRole("tab", { name: "Compare" }).click();
  for (const name of ["All measures", "Settings and method"])
    await page.getByRole("button", { name }).click();
  await page.waitForTimeout(IDLE_MS);
  const table = '[aria-label="Bootstrap intervals"] tbody';
  const seconds = await timeUntil(page, () => page.getByLabel("pointwise bands").check(), table, " to ");
  return { seconds, values: (await decimalsIn(page, table)).slice(0, 2) };
}

/** @param {Page} page @returns {Promise<Timed>} */
export async function groups(page) {
  await page.getByRole("tab", { name: "Groups" }).click();
  await page.waitForTimeout(IDLE_MS);
  const table = 'section[aria-label="Groups"] tbody';
  const group = () => page.getByLabel("Group by").selectOption("site");
  const seconds = await timeUntil(page, group, '[data-value="groups"]', "reference");
  await page.getByRole("button", { name: "Table of rates" }).click();
  const tprs = await page.locator(`${table} td:nth-child(5)`).allTextContents();
  return { seconds, values: tprs.slice(1).map((text) => Number.parseFloat(text) / 100) };
}

/** @param {Page} page @returns {Promise<Timed>} */
export async function calibration(page) {
  await page.waitForTimeout(IDLE_MS);
  const table = '[aria-label="Measures of calibration"]';
  const seconds = await timeUntil(
    page,
    () => page.getByRole("tab", { name: "Calibration" }).click(),
    '[data-value="calibration"]',
    "on average",
  );
  await page.getByRole("button", { name: "All measures" }).click();
  const cell = (/** @type {string} */ name) =>
    page.locator(`${table} tr`, { hasText: name }).first().locator("td").nth(1).innerText();
  return {
    seconds,
    values: await Promise.all(
      ["Calibration slope", "Brier score"].map(async (name) => Number.parseFloat(await cell(name))),
    ),
  };
}

/** @param {Page} page @returns {Promise<number>} */
export async function validate(page) {
  await page.getByRole("tab", { name: "Validate" }).click();
  await page.waitForTimeout(IDLE_MS);
  const start = () => page.getByRole("button", { name: "Validate it" }).click();
  return timeUntil(page, start, '[data-value="validation"]', "Held-out samples give");
}

/** @param {Page} page @returns {Promise<number>} */
export async function band(page) {
  await page.getByRole("tab", { name: "Compare" }).click();
  await page.locator("[data-verdict]").waitFor();
  await page.waitForTimeout(IDLE_MS);
  const start = () => page.getByRole("button", { name: "Find where each is better" }).click();
  return timeUntil(page, start, '[data-value="where"]', "is better");
}

/** @param {Page} page @returns {Promise<number>} */
export async function record(page) {
  await page.waitForTimeout(IDLE_MS);
  const [start, saved] = [performance.now(), page.waitForEvent("download")];
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("radio", { name: "A program" }).check();
  await page.getByRole("button", { name: "Report, JSON" }).click();
  await saved;
  return (performance.now() - start) / 1000;
}

/** Drags the slider with the mouse. It gives the milliseconds of all the main thread's tasks for a move, as means of ten.
 * @param {Page} page @returns {Promise<number[]>} */
export async function mouseMoves(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  };
  const box = await page.getByRole("slider", { name: "Threshold" }).boundingBox();
  if (!box) throw new Error("the slider is not shown");
  const [times, counts] = [/** @type {number[]} */ ([]), new Set()];
  const moveTo = (/** @type {number} */ share) =>
    page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
  await moveTo(0.1);
  await page.mouse.down();
  for (let round = 0; round < 15; round++) {
    // Asking for the time is a task too, so it is done only after ten moves.
    const before = await busy();
    for (let move = 1; move <= 10; move++) {
      await moveTo(0.1 + (10 * round + move) / 200);
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    times.push(((await busy()) - before) / 10);
    counts.add(await page.locator('[data-value="tp"]').first().textContent());
  }
  await page.mouse.up();
  if (counts.size < 15) throw new Error("the page had not followed the mouse");
  return times;
}

/** The milliseconds of script, drawing, layout and paint for each of 300 moves of a slider.
 * @param {Page} page @param {string} name @param {{ first: number, stride: number, follower: string, least: number }} how
 * The text of `follower` must change at least so many times. @returns {Promise<number[]>} */
function timedMoves(page, name, how) {
  return page
    .getByRole("slider", { name })
    .evaluate(async (/** @type {HTMLInputElement} */ slider, { first, stride, follower, least }) => {
      /** @type {number[]} */
      const times = [];
      const { port1, port2 } = new MessageChannel();
      const shown = document.querySelector(follower);
      let changes = 0;
      for (let move = 1; move <= 300; move++) {
        await new Promise(requestAnimationFrame);
        const [before, start] = [shown?.textContent, performance.now()];
        slider.valueAsNumber = first + stride * move;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        // A message is handled only after the frame has been painted.
        await new Promise((resolve) => {
          port1.onmessage = resolve;
          port2.postMessage(null);
        });
        times.push(performance.now() - start);
        changes += Number(shown?.textContent !== before);
      }
      if (changes < least) throw new Error("the page had not followed the slider");
      return times;
    }, how);
}

/** @param {Page} page @returns {Promise<number[]>} */
function sliderMoves(page) {
  const follower = ':is(.matrix, .cells):has([data-value="tp"])';
  return timedMoves(page, "Threshold", { first: 10_000, stride: 250, follower, least: 300 });
}

/** Scrubs through the scene that is open. @param {Page} page @returns {Promise<number[]>} */
export function sceneFrames(page) {
  return timedMoves(page, "Time", { first: 100, stride: 3, follower: ".scene .caption", least: 2 });
}

/** Opens a lesson with this scene on the 200 emails, beside its formulas. @param {Page} page @param {string} scene */
export async function openScene(page, scene) {
  const step = { id: scene, data: "spam", panels: [scene], goal: { time: 1 }, formulas: ["tpr", "fpr"] };
  const steps = [{ ...step, heading: scene, action: "Press Play.", answer: "The AUC is {auc}." }];
  const buffer = Buffer.from(JSON.stringify({ lesson_format: 2, id: scene, title: scene, steps }));
  await page.getByLabel("Open files").setInputFiles({ name: "lesson.json", mimeType: "text/plain", buffer });
  await page.getByRole("heading", { name: scene }).waitFor();
}

/** Browsers report only tasks of over 50 ms; 0 stands for none. @param {Page} page @returns {Promise<() => Promise<number>>} */
export async function watchTasks(page) {
  const seen = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((entry) => entry.duration)),
    ).observe({
      type: "longtask",
    });
    return durations;
  });
  return () => seen.evaluate((durations) => Math.max(...durations));
}

/** The peak of all the browser's processes over what they hold now, in MB. Linux only.
 * @param {Page} page @returns {Promise<() => number>} */
export async function watchMemory(page) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const resident = (/** @type {number} */ id) =>
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  const now = () =>
    process.platform === "linux"
      ? processes.reduce((sum, { id }) => sum + resident(id), 0) * 1.024e-3
      : Number.NaN;
  const idle = now();
  let peak = idle;
  const timer = setInterval(() => (peak = Math.max(peak, now())), 25);
  return () => {
    clearInterval(timer);
    return Math.max(peak, now()) - idle;
  };
}

/** In kB, gzipped. @param {string} url @returns {Promise<number>} */
export function firstVisit(url) {
  return inBrowser(async (page) => {
    /** @type {Set<string>} */
    const fetched = new Set();
    page.on("request", (request) => request.url().startsWith("http") && fetched.add(request.url()));
    await page.goto(url);
    await page.locator('[data-value="auc"]').first().waitFor();
    const sizes = [...fetched].map(
      async (address) => gzipSync(await (await fetch(address)).arrayBuffer()).length,
    );
    return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0) / 1000;
  });
}
