// Renews the README's picture from the built site: `node scripts/screenshot.js`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { setUpBrowser } from "./browser.js";
import { root } from "./run.js";

await setUpBrowser();
const server = spawn(process.execPath, ["bin/roc-explorer.js", "--port", "0"], { cwd: root });
const browser = await chromium.launch({ executablePath: process.env.CHROME_BIN });
try {
  const [greeting] = await once(server.stdout, "data");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
  await page.goto(/http\S+/.exec(String(greeting))?.[0] ?? "");
  await page.getByRole("img", { name: /ROC curve/ }).waitFor();
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `${root}/docs/screenshot.png` });
} finally {
  await browser.close();
  server.kill();
}
