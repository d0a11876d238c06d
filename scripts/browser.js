// Finds or installs Chromium and its driver, and names them in CHROME_BIN and CHROMEDRIVER.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { attempt, cache, output, root, stop, which } from "./run.js";

const isRoot = process.getuid?.() === 0;

/** @param {string | undefined} program @returns {string | undefined} */
function majorVersion(program) {
  return program && /(\d+)\.\d+\.\d+/.exec(output(program, ["--version"]) ?? "")?.[1];
}

/** A browser and a driver of one version. @returns {[string, string] | undefined} */
function installed() {
  const driver = process.env.CHROMEDRIVER ?? which("chromedriver");
  const version = majorVersion(driver);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const browsers = process.env.CHROME_BIN ? [process.env.CHROME_BIN] : names.map((name) => which(name));
  const browser = browsers.find((candidate) => version && majorVersion(candidate) === version);
  return browser && driver ? [browser, driver] : undefined;
}

/** @param {string[]} packages */
function installFromDebian(...packages) {
  if (!isRoot || !which("apt-get")) return;
  attempt("apt-get", ["update", "-qq"]);
  attempt("apt-get", ["install", "-qq", "-y", ...packages]);
}

/** Chrome for Testing, which needs no root. @returns {Promise<[string, string] | undefined>} */
async function downloaded() {
  const tools = await import("@puppeteer/browsers");
  const cacheDir = path.join(cache, "browsers");
  const platform = tools.detectBrowserPlatform();
  if (!platform) return undefined;
  try {
    const [kept] = await tools.getInstalledBrowsers({ cacheDir });
    const buildId = kept?.buildId ?? (await tools.resolveBuildId(tools.Browser.CHROME, platform, "stable"));
    const browser = await tools.install({ browser: tools.Browser.CHROME, buildId, cacheDir });
    const driver = await tools.install({ browser: tools.Browser.CHROMEDRIVER, buildId, cacheDir });
    return [browser.executablePath, driver.executablePath];
  } catch (error) {
    console.error(`Chrome for Testing could not be downloaded: ${error}`);
    return undefined;
  }
}

export async function setUpBrowser() {
  if (!installed()) installFromDebian("chromium", "chromium-driver");
  const [browser, driver] =
    installed() ??
    (await downloaded()) ??
    stop(
      "The tests need Chromium and a chromedriver of the same version. On Debian, run\n" +
        "  sudo apt-get install chromium chromium-driver\nOr name your own in CHROME_BIN and CHROMEDRIVER.",
    );
  const args = ["disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update"];
  const options = { binary: browser, args: isRoot ? [...args, "no-sandbox"] : args };
  const capabilities = path.join(root, "build", "webdriver.json");
  mkdirSync(path.dirname(capabilities), { recursive: true });
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": options }));
  process.env.CHROME_BIN = browser;
  process.env.CHROMEDRIVER = driver;
  process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON = capabilities;
}
