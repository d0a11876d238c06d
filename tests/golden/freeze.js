// Freezes what the built command writes. A JSON or CSV file that exists is a promise, so it is never replaced.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CALLS, outputsOf } from "./calls.js";

const command = path.join(import.meta.dirname, "../../bin/roc-explorer.js");
const WORDING = ["text.txt", "paragraph.txt"];

for (const [name, call] of Object.entries(CALLS)) {
  const folder = path.join(import.meta.dirname, "outputs", name);
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(outputsOf(call, command))) {
    const target = path.join(folder, file);
    if (WORDING.includes(file) || !existsSync(target)) writeFileSync(target, text);
  }
}
