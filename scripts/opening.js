// Evaluates the first example, so that the first screen needs no reader, and draws it for the time before that.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.js";

/** These repeat the entry in www/samples/examples.ts, and a test holds the two together. */
const [NAME, CHOICES] = ["spam.csv", { positive: "spam" }];
const SIZES = { scores: [420, 420], roc: [420, 420] };
const STEP_BYTES = 16;

/** @param {import("../www/core/core.ts").Core} core @param {string} folder */
export function writeOpening(core, folder) {
  const loader = new core.Loader();
  loader.begin({ name: NAME });
  loader.push(readFileSync(path.join(root, "www", "samples", NAME)));
  loader.end();
  const session = loader.finish();
  const query = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) =>
    session.query({ [name]: args.length > 0 ? args : null })[name];
  /** @type {import("../www/core/core.ts").Summary} */
  const summary = query("evaluate", CHOICES, "skip");
  const sweeps = summary.models.map(({ steps }, model) => {
    const bytes = Buffer.alloc(steps * STEP_BYTES);
    session.copy_steps(model, 0, steps, bytes);
    return bytes.toString("base64");
  });
  const evaluation = JSON.stringify({ summary, previews: query("previews"), sweeps });
  writeFileSync(path.join(folder, "opening.js"), `export const OPENING_EVALUATION = ${evaluation};\n`);
  writeFileSync(
    path.join(folder, "opening.d.ts"),
    `import type { FilePreview, Summary } from "./core.js";
export const OPENING_EVALUATION: { summary: Summary; previews: FilePreview[]; sweeps: string[] };\n`,
  );
  for (const [chart, [width, height]] of Object.entries(SIZES)) {
    const drawing = { chart, index: 0, settings: query("starting_settings"), layers: {}, answers: [] };
    for (const dark of [false, true]) {
      const svg = query("svg", drawing, { width, height, font: 13, ratio: 1, dark });
      writeFileSync(path.join(folder, `${chart}-${dark ? "dark" : "light"}.svg`), svg);
    }
  }
}
