import { type BuildEnvironmentOptions, defineConfig } from "vite";

/** The Content-Security-Policy lets nothing be fetched from a data: address. */
const SITE: BuildEnvironmentOptions = { assetsInlineLimit: 0, modulePreload: { polyfill: false } };

/** One script and one style sheet, for scripts/one-page.js. */
const SAVED: BuildEnvironmentOptions = {
  outDir: "build/saved",
  assetsInlineLimit: () => true,
  cssCodeSplit: false,
  modulePreload: false,
  chunkSizeWarningLimit: 5000,
  rolldownOptions: {
    input: "www/main.tsx",
    // Only the code that preloads other scripts reads it, and here there are none.
    transform: { define: { "import.meta": "{}" } },
    output: { format: "iife", entryFileNames: "page.js", assetFileNames: "page[extname]" },
  },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  build: { target: "es2022", ...(mode === "saved" ? SAVED : SITE) },
  worker: { format: "iife" },
}));
