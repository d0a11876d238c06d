import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  // A journey often waits between its checks, so three of them keep two cores busy.
  workers: 3,
  forbidOnly: true,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: process.env.CHROME_SHELL_BIN || process.env.CHROME_BIN,
      args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
