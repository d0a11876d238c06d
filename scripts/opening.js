// Evaluates the first example, so that the first screen needs no reader, and draws it for the time before that.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.js";

/** These repeat the entry in www/samples/examples.ts, and a test holds the two together. */
const [NAME, CHOICES] = ["spam.csv", { positive: "spam" }];
/** The charts have these sizes in a window of 1280x720, and on a phone. */
const SIZES = {
  "scores-wide": [389, 432],
  "roc-wide": [436, 440],
  "scores-narrow": [366, 168],
  "roc-narrow": [366, 225],
};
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
  const settings = query("starting_settings");
  const { counts, totals } = query("point", settings, settings.selected);
  const model = settings.models[settings.selected].name;
  const outcome = JSON.stringify({ model, ...counts, positives: totals[0], noun: summary.positive_noun });
  writeFileSync(
    path.join(folder, "opening.js"),
    `export const OPENING_EVALUATION = ${evaluation};\nexport const OPENING_OUTCOME = ${outcome};\n`,
  );
  writeFileSync(
    path.join(folder, "opening.d.ts"),
    `import type { FilePreview, Summary } from "./core.js";
export const OPENING_EVALUATION: { summary: Summary; previews: FilePreview[]; sweeps: string[] };
export const OPENING_OUTCOME: Record<"model" | "tp" | "fp" | "positives" | "noun", string>;\n`,
  );
  for (const [name, [width, height]] of Object.entries(SIZES)) {
    const layers = { hides_legend: true, teaches: true };
    const drawing = { chart: name.split("-")[0], index: 0, settings, layers, answers: [] };
    for (const dark of [false, true]) {
      const svg = query("screen_svg", drawing, { width, height, font: 13, ratio: 1, dark });
      writeFileSync(path.join(folder, `${name}-${dark ? "dark" : "light"}.svg`), svg);
    }
  }
}
