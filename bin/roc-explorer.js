#!/usr/bin/env node
// `npm run build` makes the command from the TypeScript in this folder.
import { existsSync } from "node:fs";

const built = new URL("../build/command/main.js", import.meta.url);
if (existsSync(built)) {
  await import(built.href);
} else {
  console.error("roc-explorer: the command is not built yet. Run `npm run build` in its folder.");
  process.exitCode = 1;
}
