// Bundles the site with its static pages, the element and the command around the modules in build/wasm.
import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildElement } from "./element.js";
import { buildLessonPages } from "./lesson-pages.js";
import { NOTICES, notices, noticesComment } from "./notices.js";
import { buildOnePage } from "./one-page.js";
import { root, runPackage } from "./run.js";

export async function buildSite() {
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn", "--config", "bin/vite.config.ts"]);
  runPackage("vite/bin/vite.js", ["build", "--logLevel", "warn"]);
  buildOnePage();
  buildElement();
  await buildLessonPages();
  appendFileSync(path.join(root, "dist", "element.js"), noticesComment());
  writeFileSync(path.join(root, "dist", NOTICES), notices());
}
