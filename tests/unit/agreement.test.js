// For random data and settings, the screen and all exports say the same, and that is true of the rows.
// tests/exports has the same test for the scripts and for LaTeX.
import { expect, test } from "vitest";
import { TABLES } from "../../www/core/core.ts";
import { evaluated } from "./core.js";
import { randomAnalysis, seeds } from "./random-analysis.js";

const CELLS = ["tp", "fn", "fp", "tn"];
const ORIGIN_WORDS = {
  default: /left at the usual|chosen from these data|that no other result uses/,
  manual: /set manually/,
  prespecified: /prespecified/,
  goal: /chosen (from these data|on the)/,
  linked: /set to give the same/,
};

/** Counts the rows of one model without the core. */
function counted({ rows, choices, settings }, at, threshold) {
  const { role } = choices.roles.find(({ column }) => column === "amount");
  const sign = choices.lower.includes(settings.models[at].name) ? -1 : 1;
  const sums = { tp: 0, fn: 0, fp: 0, tn: 0, cases: 0, unlabelled: 0, unscored: 0 };
  for (const { outcome, scores, site, lot, amount } of rows) {
    if ((choices.filters.length > 0 && site === "west") || (choices.choose_on && lot === "one")) continue;
    const kind = !outcome ? "unlabelled" : scores[at] === "" ? "unscored" : "cases";
    sums[kind] += role === "count" ? amount : 1;
    const isPredicted = threshold !== null && sign * scores[at] >= sign * threshold;
    if (kind === "cases")
      sums[CELLS[2 * (outcome !== choices.positive) + !isPredicted]] += role === "unused" ? 1 : amount;
  }
  return sums;
}

/** No cell of metrics.csv holds a comma here, but for the filter at its end. */
function metricsTable({ session, settings }) {
  const text = new TextDecoder().decode(
    session.table_piece([settings, TABLES.indexOf("metrics.csv"), 0], new Uint8Array(1 << 16)),
  );
  const [names, ...lines] = text
    .trimEnd()
    .split("\r\n")
    .map((line) => line.replaceAll('"', "").split(","));
  return lines.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
}

/** A rounded text must be within half of its last digit of the number. */
function expectRounded(text, number) {
  const [digits, scale] = [text.replace("%", ""), text.endsWith("%") ? 100 : 1];
  expect(Math.abs(digits - scale * number), text).toBeLessThanOrEqual(
    0.5001 * 10 ** -(digits.split(".")[1]?.length ?? 0),
  );
}

function expectModelAgrees(analysis, at, place) {
  const { query, summary, settings, run, json, shown, choices } = analysis;
  const [{ text, paragraph }, model, csv] = [run.report, json.models[place], metricsTable(analysis)[place]];
  const cell = (name) =>
    run.estimates.tables[0].rows.find(([measure]) => measure.replace(", by weight", "") === name)?.[
      place + 1
    ];
  const results = paragraph.split(`The AUC of ${model.name} was `)[1].split("The AUC of ")[0];
  const sums = counted(analysis, at, model.point?.threshold ?? null);

  const [auc, ends] = [
    summary.models[at].auc.text,
    query("auc_intervals", settings)[at].slice(1, -1).split("–"),
  ];
  for (const [side, end] of [auc, ...ends].entries())
    expectRounded(end, [model.auc, ...model.auc_ci_leading][side]);
  expect(cell("AUC")).toBe(`${auc} (${ends.join(" to ")})`);
  expect(results).toMatch(
    new RegExp(`^${auc} \\(${Math.round(100 * settings.level)}% CI ${ends.join(" to ")}`),
  );
  expect(text).toMatch(new RegExp(`${auc} +\\(?${ends.join(" to ")}`));
  expect([Number(csv.auc), csv.direction === "lower", csv.positive_class]).toEqual([
    model.auc,
    model.lower,
    choices.positive,
  ]);
  expect(run.estimates.tables[0].rows[1][place + 1]).toMatch(new RegExp(`^${sums.cases} `));
  expect(paragraph).toContain(`sample had ${sums.cases} `);
  expect(model.dropped).toBe(sums.unlabelled + sums.unscored);
  if (sums.unscored > 0) expect(paragraph).toMatch(new RegExp(` ${sums.unscored} \\w+ with no score`));
  if (!model.point)
    return expect([cell("Threshold") ?? "–", csv.tp, results.includes("With scores")]).toEqual([
      "–",
      "",
      false,
    ]);

  const [point, counts] = [query("point", settings, at), CELLS.map((name) => sums[name])];
  for (const source of [point.counts, model.point, csv])
    expect(CELLS.map((name) => Number(source[name]))).toEqual(counts);
  expect(cell("TP / FN / FP / TN")).toBe(counts.join(" / "));
  if (shown.length <= 2) expect(text).toContain(counts.join(" / "));
  if (model.point.threshold !== null) {
    const rule = `${model.lower ? "≤" : "≥"} ${point.threshold}`;
    expect([cell("Threshold"), text.includes(rule)]).toEqual([rule, true]);
    expect(results).toContain(`With scores of ${point.threshold} or ${model.lower ? "less" : "more"}`);
    expect(CELLS.map((name) => counted(analysis, at, Number(point.threshold))[name])).toEqual(counts);
  }
  for (const { metric, name, value, interval } of query("metrics", withShown(settings, at), [
    "tpr",
    "precision",
  ])) {
    if (value === null) continue;
    expectRounded(value, model.point[metric]);
    expect([cell(name).split(" ")[0], Number(csv[metric])]).toEqual([value, model.point[metric]]);
    expect(results).toContain(` was ${value}`);
    if (interval === null) continue;
    const range = interval.replace("–", "% to ");
    for (const [side, end] of range.split(" to ").entries())
      expectRounded(end, model.point[`${metric}_ci`][side]);
    expect([results.includes(`CI ${range}`), run.estimates.markdown.includes(range)]).toEqual([true, true]);
  }
  expect(model.point.origin).toBe(settings.models[at].origin);
  expect(paragraph).toMatch(ORIGIN_WORDS[model.point.origin]);
}

const withShown = (settings, selected) => ({ ...settings, selected });

/** Each setting is named by the exports if it is on, and by none if it is off. */
function expectOnlyWhatWasDone(analysis) {
  const { settings, choices, shown, json, run, summary } = analysis;
  const [{ paragraph, text }, { markdown }] = [run.report, run.estimates];
  const origins = json.models.map(({ point }) => point?.origin);
  const claims = [
    [
      /no score/,
      shown.some((at) => counted(analysis, at, null).unscored > 0),
      [paragraph, JSON.stringify(json.warnings)],
    ],
    [/site ≠ west/, choices.filters.length > 0, [paragraph, markdown]],
    [/lot = one/, choices.choose_on !== null, [paragraph, markdown]],
    [/clustering by home|clusters by home/, choices.cluster !== null, [paragraph, markdown, text]],
    [/weighted by|weights from/, summary.models[0].has_weights, [paragraph, markdown, text]],
    [/Lower scores/, json.models.some(({ lower }) => lower), [paragraph, markdown]],
    [
      /assume (one of|a prevalence of)? ?5%/,
      settings.params.prevalence !== null,
      [paragraph, markdown, text],
    ],
    [/Brier/, json.models.some(({ calibration }) => calibration), [paragraph, markdown, text]],
    [/prespecified/, origins.includes("prespecified"), [paragraph, markdown, text]],
    [/set manually/, origins.includes("manual"), [paragraph, markdown, text]],
    [/by site/, choices.groups.length > 0 && origins.some(Boolean), [paragraph, markdown, text]],
    [/selected from/, shown.length < settings.models.length, [paragraph]],
  ];
  for (const [words, isOn, texts] of claims)
    for (const one of texts) expect(words.test(one), `${words} in ${one}`).toBe(isOn);
  if (!settings.analyses.calibration.is_reported)
    expect(paragraph + markdown.split("\n\n")[0] + text).not.toMatch(/Brier|Net benefit/);
  for (const { name } of settings.models.filter(({ style }) => style === null))
    expect(paragraph + markdown + text + JSON.stringify(json.warnings)).not.toContain(name);
}

test.each(seeds(200))("the screen and the exports agree, with seed %i", (seed) => {
  const analysis = randomAnalysis(seed);
  for (const [place, at] of analysis.shown.entries()) expectModelAgrees(analysis, at, place);
  expectOnlyWhatWasDone(analysis);
  const { report } = evaluated(analysis.text, analysis.choices).query(
    "run",
    analysis.run.flags,
    [],
    "skip",
    true,
  );
  expect(JSON.parse(report.json)).toEqual(analysis.json);
});
