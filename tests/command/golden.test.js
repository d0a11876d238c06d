// Programs rely on the JSON and the CSV in tests/golden, so those may only gain fields and columns.
// The texts must be equal. After a change of wording, `node tests/golden/freeze.js` writes them anew.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { CALLS, outputsOf } from "../golden/calls.js";
import { COMMAND, ROOT } from "./command.js";

/** Drops the fields that `frozen` lacks, at any depth. */
function restrictedTo(frozen, value) {
  if (typeof frozen !== "object" || frozen === null || typeof value !== "object" || value === null)
    return value;
  if (Array.isArray(value)) return value.map((entry, at) => restrictedTo(frozen[at], entry));
  return Object.fromEntries(Object.keys(frozen).map((key) => [key, restrictedTo(frozen[key], value[key])]));
}

function assertFields(text, frozenText) {
  const [report, frozen] = [text, frozenText].map((json) => JSON.parse(json));
  delete frozen.record.version;
  for (const warning of frozen.warnings) delete warning.message;
  const isKnown = ({ code, model }) =>
    frozen.warnings.some((known) => known.code === code && known.model === model);
  assert.deepEqual(restrictedTo(frozen, { ...report, warnings: report.warnings.filter(isKnown) }), frozen);
}

/** No cell of these tables holds a comma. */
function rowsOf(table) {
  const [names, ...lines] = table
    .trimEnd()
    .split("\r\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]])));
}

function assertColumns(text, frozenText) {
  const [rows, frozen] = [text, frozenText].map(rowsOf);
  assert.deepEqual(restrictedTo(frozen, rows), frozen);
}

function assertFigures(text, frozenText) {
  const names = text.split("\n");
  assert.deepEqual(
    frozenText.split("\n").filter((name) => !names.includes(name)),
    [],
  );
}

const CHECKS = { json: assertFields, csv: assertColumns, txt: assert.equal, "figures.txt": assertFigures };

for (const [name, call] of Object.entries(CALLS)) {
  test(`the golden files hold: ${name}`, () => {
    const outputs = outputsOf(call, COMMAND);
    const folder = `${ROOT}/tests/golden/outputs/${name}`;
    for (const file of readdirSync(folder))
      (CHECKS[file] ?? CHECKS[file.split(".")[1]])(outputs[file], readFileSync(`${folder}/${file}`, "utf8"));
  });
}
