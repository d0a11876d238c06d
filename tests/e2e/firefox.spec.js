// Playwright drives only its own patched Firefox, so Puppeteer drives the real one.
import path from "node:path";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { ROOT, staticHost } from "./site.js";

test("in Firefox: open a file, move the threshold, compare, export and learn", async () => {
  const host = await staticHost();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX_BIN });
  try {
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error.message));
    const textOf = (selector) =>
      page.evaluate(
        (it) => document.querySelector(it)?.value ?? document.querySelector(it)?.textContent ?? "",
        selector,
      );
    const shows = (selector, text) => expect.poll(() => textOf(selector)).toMatch(text);
    const click = (name) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(host.url);
    await shows('[data-value="auc"]', /0.915/);

    await (await page.$('input[type="file"]')).uploadFile(
      path.join(ROOT, "tests/fixtures/containers/zstd.parquet"),
    );
    await shows('[data-value="auc"]', /0.750/);
    await (await page.$('input[type="file"]')).uploadFile(path.join(ROOT, "www/samples/classifiers.csv"));
    await shows('[data-value="auc"]', /0.896/);
    await page.focus('[aria-label="Threshold"]');
    await page.keyboard.press("Home");
    await shows('[data-value="fp"]', /^357$/);
    const inked = await page.$eval(
      ".curve-chart canvas",
      (canvas) =>
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length,
    );
    expect(inked).toBeGreaterThan(5000);
    await click("Compare");
    await shows('[data-value="comparison"]', /corrected t-test/);
    await click("Export");
    await page.locator(".purposes input").click();
    await shows("textarea", /^Methods/);

    await page.goto(`${host.url}#v=1&page=lesson&lesson=estimates&step=training`);

    await click("Holdout");
    await shows(".answer", /92.8%/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    host.close();
  }
});
