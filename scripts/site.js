// Bundles the site, the element and the command around the modules in build/wasm.
import { buildElement } from "./element.js";
import { buildOnePage } from "./one-page.js";
import { runPackage } from "./run.js";

export function buildSite() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn"]);
  buildOnePage();
  buildElement();
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--config", "bin/vite.config.ts"]);
}
