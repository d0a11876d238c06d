import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildEnvironmentOptions, defineConfig, type Plugin } from "vite";

/** The Content-Security-Policy lets nothing be fetched from a data: address. */
const SITE: BuildEnvironmentOptions = {
  assetsInlineLimit: 0,
  // Vite never asks twice for a preloaded file, so a second try after a lost connection would lack it.
  cssCodeSplit: false,
  modulePreload: false,
};

/** scripts/lesson-pages.js runs this build in Node. */
const PAGES: BuildEnvironmentOptions = { ssr: "www/hosts/static/pages.tsx", outDir: "build/pages" };

/** scripts/one-page.js and scripts/element.js each start from one script and one style sheet. */
const INLINE_ENTRIES: Record<string, string> = {
  saved: "www/hosts/site.tsx",
  element: "www/hosts/element/element.tsx",
};

const inline = (mode: string): BuildEnvironmentOptions => ({
  outDir: `build/${mode}`,
  license: { fileName: "licenses.json" },
  // The element has no examples.
  assetsInlineLimit: (file) => mode === "saved" || !file.endsWith(".csv"),
  cssCodeSplit: false,
  modulePreload: false,
  chunkSizeWarningLimit: 8000,
  rolldownOptions: {
    input: INLINE_ENTRIES[mode],
    // Only the code that preloads other scripts reads it, and here there are none.
    transform: { define: { "import.meta": "{}" } },
    output: { format: "iife", entryFileNames: "page.js", assetFileNames: "page[extname]" },
  },
});

/** The development server starts workers by address, injects styles, and reloads the page through a socket. */
const DEV_POLICY: Plugin = {
  name: "dev-policy",
  apply: "serve",
  transformIndexHtml: (page) =>
    page
      .replace("worker-src", "worker-src 'self'")
      .replace("style-src", "style-src 'unsafe-inline'")
      .replace("connect-src", "connect-src ws://127.0.0.1:*"),
};

/** No server compresses a saved file or a notebook's script, so they hold the core gzipped. They need no viewer. */
const GZIPPED_CORE: Plugin = {
  name: "gzipped-core",
  enforce: "pre",
  load(id) {
    if (/(viewer_bg\.wasm|-(light|dark)\.svg)\?url$/.test(id)) return 'export default "";';
    if (!id.endsWith("core_bg.wasm?url")) return null;
    const packed = gzipSync(readFileSync(id.replace("?url", ""))).toString("base64");
    return `export default "data:application/gzip;base64,${packed}";`;
  },
};

/** The README names these browsers. Scripts keep to older syntax, so that an older browser can say what it lacks. */
const TARGETS: BuildEnvironmentOptions = {
  target: "es2022",
  cssTarget: ["chrome111", "edge111", "firefox121", "safari16.4", "ios16.4"],
};

export default defineConfig(({ mode }) => ({
  base: mode === "element" ? "/" : "./",
  define: { "import.meta.env.IS_INLINE": mode in INLINE_ENTRIES },
  build: { ...TARGETS, ...(mode in INLINE_ENTRIES ? inline(mode) : mode === "pages" ? PAGES : SITE) },
  worker: { format: "iife" },
  plugins: mode in INLINE_ENTRIES ? [GZIPPED_CORE] : [DEV_POLICY],
  // A missing file must give an error, as it does on the real site, and not index.html.
  appType: "mpa",
  server: {
    host: "127.0.0.1",
    watch: { ignored: ["build", "dist", "target"].map((name) => path.join(import.meta.dirname, name)) },
  },
  // A package that is first found when a worker asks for it would reload the page and lose the open file.
  optimizeDeps: { entries: ["www/**/*.{ts,tsx}", "!**/*.d.ts"] },
}));
