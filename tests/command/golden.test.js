// A later version may add fields, columns, lines and figures to what is in tests/golden, and may reword its prose,
// but may change no number unless that number was wrong.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { CALLS, outputsOf } from "../golden/calls.js";
import { ROOT } from "./command.js";

/** The first release's "who wins where" band had wrong error rates. tests/core/simulations.rs tests the new one. */
const CORRECTED_FIELD = "better";
const CORRECTED_TEXT =
  /(Along the curves: )?\w+ is better at FPR .*?\.( Elsewhere these data cannot tell\.)?$/gm;

/** It also said that a threshold was chosen for a goal that no threshold met. */
const FALSE_CLAIM = /Each threshold was chosen from these data, for TPR at least 99% with 95% confidence\./;

/** Drops the fields that `frozen` lacks, at any depth. */
function restrictedTo(frozen, value) {
  if (typeof frozen !== "object" || frozen === null || typeof value !== "object" || value === null)
    return value;
  if (Array.isArray(value)) return value.map((entry, at) => restrictedTo(frozen[at], entry));
  return Object.fromEntries(Object.keys(frozen).map((key) => [key, restrictedTo(frozen[key], value[key])]));
}

function assertFields(text, frozenText) {
  const [report, frozen] = [text, frozenText].map((it) => JSON.parse(it));
  delete frozen.record.version;
  for (const warning of frozen.warnings) delete warning.message;
  for (const pair of frozen.comparisons) delete pair[CORRECTED_FIELD];
  // The first release gave weighted rows no bootstrap, and warned of that.
  if (frozen.record.arguments.includes("weighted.csv")) {
    for (const model of frozen.models) delete model.bootstrap;
    frozen.warnings = frozen.warnings.filter(({ code }) => code !== "not_resampled");
  }
  const isKnown = ({ code, model }) => frozen.warnings.some((it) => it.code === code && it.model === model);
  assert.deepEqual(restrictedTo(frozen, { ...report, warnings: report.warnings.filter(isKnown) }), frozen);
}

/** New columns may only follow the old ones, because a script may read columns by position. */
function assertColumns(text, frozenText) {
  const [lines, frozen] = [text, frozenText].map((it) => it.split("\r\n"));
  const shortened = (line, at) => (line.startsWith(`${frozen[at]},`) ? frozen[at] : line);
  assert.deepEqual(lines.map(shortened), frozen);
}

function assertLines(text, frozenText) {
  const lines = text.split("\n");
  let next = 0;
  for (const line of frozenText.split("\n")) {
    next = lines.indexOf(line, next) + 1;
    assert.ok(next > 0, `This line is missing, or out of order:\n${line}\n\n${text}`);
  }
}

const numbersOf = (text) => text.match(/(?<![\w.])-?\d+(?:[.,]\d+)*(?:e-?\d+)?%?/g) ?? [];

/** The numbers must all be there, in their order. */
function assertNumbers(text, frozenText) {
  assertLines(
    ...[text, frozenText.replace(CORRECTED_TEXT, "").replace(FALSE_CLAIM, "")].map((it) =>
      numbersOf(it).join("\n"),
    ),
  );
}

const CHECKS = { json: assertFields, csv: assertColumns, txt: assertNumbers, "figures.txt": assertLines };

for (const [name, call] of Object.entries(CALLS)) {
  test(`the golden files hold: ${name}`, () => {
    const outputs = outputsOf(call, `${ROOT}/bin/roc-explorer.js`);
    const folder = `${ROOT}/tests/golden/outputs/${name}`;
    for (const file of readdirSync(folder))
      (CHECKS[file] ?? CHECKS[file.split(".")[1]])(outputs[file], readFileSync(`${folder}/${file}`, "utf8"));
  });
}
