// Renews the README's picture from the built site: `node scripts/screenshot.js`.
import { chromium } from "@playwright/test";
import { setUpBrowser } from "./browser.js";
import { root } from "./run.js";
import { serveSite } from "./serve-site.js";

await setUpBrowser();
const site = await serveSite();
const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
  await page.goto(site.url);
  await page.getByRole("img", { name: /ROC curve/ }).waitFor();
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `${root}/docs/screenshot.png` });
} finally {
  await browser.close();
  site.stop();
}
