// Finds or installs the browsers, and names them in environment variables for the tests.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cache, installFromDebian, output, root, skip, stop, which } from "./run.js";

/** Chromium does not start as root with its sandbox. */
export const SANDBOX_FLAGS = process.getuid?.() === 0 ? ["--no-sandbox"] : [];

/** @param {string | undefined} program @returns {string | undefined} */
function majorVersion(program) {
  return program && /(\d+)\.\d+\.\d+/.exec(output(program, ["--version"]) ?? "")?.[1];
}

/** Returns a browser and a driver of one version. @returns {[string, string] | undefined} */
function installed() {
  // On Windows, asking Chrome for its version opens a window, so a named pair is trusted.
  if (process.env.CHROME_BIN && process.env.CHROMEDRIVER)
    return [process.env.CHROME_BIN, process.env.CHROMEDRIVER];
  const driver = process.env.CHROMEDRIVER ?? which("chromedriver");
  const version = majorVersion(driver);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const browsers = process.env.CHROME_BIN ? [process.env.CHROME_BIN] : names.map((name) => which(name));
  const browser = browsers.find((candidate) => version && majorVersion(candidate) === version);
  return browser && driver ? [browser, driver] : undefined;
}

/** Downloads the makers' own builds, which need no root.
 * @param {("CHROME" | "CHROMEDRIVER" | "FIREFOX")[]} names of one version @returns {Promise<string[] | undefined>} */
async function downloaded(...names) {
  const tools = await import("@puppeteer/browsers");
  const cacheDir = path.join(cache, "browsers", names.join("-"));
  // A download that was cut off leaves a folder that would be taken for the browser.
  const stamp = path.join(cacheDir, "complete");
  if (!existsSync(stamp)) rmSync(cacheDir, { recursive: true, force: true });
  const [platform, browsers] = [tools.detectBrowserPlatform(), names.map((name) => tools.Browser[name])];
  if (!platform || !browsers[0]) return undefined;
  try {
    const kept = (await tools.getInstalledBrowsers({ cacheDir })).find(
      ({ browser }) => browser === browsers[0],
    );
    const buildId = kept?.buildId ?? (await tools.resolveBuildId(browsers[0], platform, "stable"));
    const installs = await Promise.all(
      browsers.map((browser) => tools.install({ browser, buildId, cacheDir })),
    );
    writeFileSync(stamp, "");
    return installs.map(({ executablePath }) => executablePath);
  } catch (error) {
    console.error(`${browsers[0]} could not be downloaded: ${error}`);
    return undefined;
  }
}

/** The full browser loads its own interface for each test, which costs about a second. The shell has none. */
export function setUpHeadlessShell() {
  const found = () => process.env.CHROME_SHELL_BIN || which("chromium-headless-shell");
  if (!found()) installFromDebian("chromium-headless-shell");
  process.env.CHROME_SHELL_BIN = found() ?? "";
}

export async function setUpFirefox() {
  const found = () => [process.env.FIREFOX_BIN, which("firefox-esr"), which("firefox")].find(majorVersion);
  if (!found()) installFromDebian("firefox-esr");
  process.env.FIREFOX_BIN =
    found() ??
    (await downloaded("FIREFOX"))?.[0] ??
    stop(
      "The tests need Firefox. On Debian, run\n  sudo apt-get install firefox-esr\nOr name your own in FIREFOX_BIN.",
    );
}

/** WebKit has no build that installs without root, so its test may be skipped. */
export function setUpWebKit() {
  const found = () => process.env.WEBKIT_DRIVER || (which("xvfb-run") && which("WebKitWebDriver"));
  if (!found()) installFromDebian("--no-install-recommends", "webkit2gtk-driver", "xvfb", "xauth");
  process.env.WEBKIT_DRIVER = found() ?? "";
  if (!found())
    skip("The tests in WebKit", "Linux, with Debian's packages webkit2gtk-driver, xvfb and xauth");
}

export async function setUpBrowser() {
  if (!installed()) installFromDebian("chromium", "chromium-driver");
  const [browser, driver] =
    installed() ??
    (await downloaded("CHROME", "CHROMEDRIVER")) ??
    stop(
      "The tests need Chromium and a chromedriver of the same version. On Debian, run\n" +
        "  sudo apt-get install chromium chromium-driver\nOr name your own in CHROME_BIN and CHROMEDRIVER.",
    );
  const args = ["disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update"];
  const options = { binary: browser, args: [...args, ...SANDBOX_FLAGS] };
  const capabilities = path.join(root, "build", "webdriver.json");
  mkdirSync(path.dirname(capabilities), { recursive: true });
  // The core's tests keep the page busy for longer than the driver's default of 30 seconds.
  process.env.WASM_BINDGEN_TEST_TIMEOUT ??= "300";
  const timeouts = { script: 1000 * Number(process.env.WASM_BINDGEN_TEST_TIMEOUT) };
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": options, timeouts }));
  process.env.CHROME_BIN = browser;
  process.env.CHROMEDRIVER = driver;
  process.env.WASM_BINDGEN_TEST_WEBDRIVER_JSON = capabilities;
}
