// A random analysis is a seeded file, with settings that are made as the page makes them.
import { AIMS } from "../../www/core/core.ts";
import {
  withCalibration,
  withModel,
  withOwn,
  withParams,
  withSelected,
  withVisible,
} from "../../www/state/state.ts";
import { manual, withGoal, withPrespecified } from "../../www/state/thresholds.ts";
import { evaluated } from "./core.js";
import { randomOf } from "./random.js";

const NAMES = ["risk", "β-hCG", "a_b & c", "50% mix", "naïve [x]", "模型"];
const NOTES = ["ok", '5" pipe', '"a, b"', '"say ""no"""', ""];

function randomRows({ uniform, below, chance, pick }, models) {
  const [digits, gaps] = [models.map(() => pick([1, 2, 6])), pick([0, 0, 0.06])];
  const scales = models.map(() => pick([1, 1, 80]));
  return Array.from({ length: 80 + below(160) }, (_, row) => {
    const isIll = chance(0.4);
    const score = (_, at) =>
      chance(gaps) ? "" : (scales[at] * (0.02 + 0.7 * uniform() + 0.25 * isIll)).toFixed(digits[at]);
    return {
      outcome: chance(gaps / 2) ? "" : isIll ? "ill" : "well",
      scores: models.map(score),
      home: `H${Math.floor(row / 3)}`,
      site: pick(["north", "south", "west"]),
      lot: pick(["one", "two"]),
      amount: 1 + below(4),
      note: pick(NOTES),
    };
  });
}

function randomChoices({ chance, pick }, models) {
  const amount = pick(["unused", "unused", "unused", "weight", "count"]);
  const roles = [
    ["outcome", "label"],
    ["amount", amount],
    ...["home", "site", "lot", "note"].map((column) => [column, "unused"]),
    ...models.map((name) => [name, "score"]),
  ];
  const [cluster, lower] = [
    amount !== "count" && chance(0.25) ? "home" : null,
    models.filter(() => chance(0.2)),
  ];
  return {
    roles: roles.map(([column, role]) => ({ column, role })),
    positive: pick(["ill", "ill", "well"]),
    lower,
    higher: models.filter((name) => !lower.includes(name)),
    cluster,
    independent: !cluster,
    paired: chance(0.2) ? false : null,
    filters: chance(0.25) ? [{ column: "site", operator: "is_not", value: "west" }] : [],
    choose_on: chance(0.2) ? { column: "lot", operator: "is", value: "one" } : null,
    groups: chance(0.25) ? ["site"] : [],
  };
}

/** Each change is one that a control of the page makes. */
function changesOf({ uniform, below, pick }, models) {
  const [aim, , isAssurable] = pick(AIMS);
  const bound = aim === "max-count" ? 10 + below(30) : pick([0.1, 0.3, 0.8]);
  const type = (settings, at = below(models)) =>
    withModel(settings, at, manual(settings.models[at], { typed: uniform().toFixed(2) }));
  return [
    (settings) => withGoal(settings, { aim, bound, assure: isAssurable ? pick([null, 0.8]) : null }),
    type,
    (settings) => withPrespecified(type(settings, 0), 0, true),
    (settings) => withVisible(settings, below(models), false),
    (settings) => withSelected(settings, below(models)),
    (settings) => ({ ...settings, link: pick([null, null, "fpr", "tpr", "flagged"]) }),
    (settings) =>
      withParams(settings, {
        prevalence: pick([null, 0.05]),
        costs: { tp: 0, fn: 1 + below(5), fp: 1, tn: 0 },
      }),
    (settings) => ({ ...settings, level: pick([0.9, 0.99]), interval: pick(["wilson", "exact"]) }),
    (settings) => ({
      ...settings,
      terms: "clinical",
      manuscript: { ...settings.manuscript, noun: "patients" },
    }),
    (settings) => withCalibration(settings),
    (settings) => withOwn(settings, "zones", { goals: pick([null, [0.9, 0.8]]) }),
    (settings) => withOwn(settings, "low_fpr", { fprs: [0.2] }),
    (settings) =>
      withOwn(settings, "verdict", {
        baseline: settings.models[below(models)].name,
        measure: pick([null, "accuracy", "fpr", "f1"]),
        margin: pick([null, 0.05]),
      }),
  ];
}

export function randomAnalysis(seed) {
  const random = randomOf(seed);
  const names = Array.from(
    { length: random.pick([1, 2, 2, 3]) },
    (_, at) => NAMES[(seed + at) % NAMES.length],
  );
  const [rows, choices] = [randomRows(random, names), randomChoices(random, names)];
  const header = ["outcome", ...names, "home", "site", "lot", "amount", "note"];
  const text = `${[header, ...rows.map((row) => Object.values(row).flat())].join("\n")}\n`;
  const { settings: starting, ...read } = evaluated(text, choices);
  let settings = names.reduce((all, _, at) => withVisible(all, at, true), starting);
  for (const change of changesOf(random, names.length).filter(() => random.chance(0.4)))
    settings = read.query("linked_thresholds", change(settings));
  const run = read.query("run_page", { choices, sheets: [], settings, answers: [] });
  const shown = [...names.keys()].filter((at) => settings.models[at].style !== null);
  return { ...read, text, rows, choices, settings, shown, run, json: JSON.parse(run.report.json) };
}

export const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1);
