// Files as common tools save them are read rightly, at once or after one question. scripts/make_tool_files.py writes them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, ROOT, report, run } from "./command.js";

const fixture = (name) => `${ROOT}/tests/fixtures/${name}`;
const json = (name) => JSON.parse(readFileSync(fixture(name), "utf8"));

/** A step such as `[forest]` is the entry of a list that has this name. */
const step = (value, key) =>
  key.startsWith("[") ? value.find(({ name }) => `[${name}]` === key) : value[key];

for (const { name, args, expect, or_refuse: [option] = [], answer } of json("tools/cases.json")) {
  test(`a file as a tool saves it: ${name}`, () => {
    const files = args.map((file) => fixture(`tools/${file}`));
    const isAsked = option !== undefined && run(["report", ...files]).status === 2;
    if (isAsked) assertRefused(["report", ...files], new RegExp(option));
    const result = report(...files, ...(isAsked ? answer : []));
    for (const [path, wanted] of Object.entries(expect)) {
      const got = path.split(".").reduce(step, result);
      assert.ok(got === wanted || Math.abs(got - wanted) < 1e-9, `${path} is ${got}, not ${wanted}`);
    }
  });
}

test("a report made under the first rules of reading gives its models and thresholds again", () => {
  const numbers = ({ models }) =>
    models.map(({ name, auc, point }) => [name, auc, point.threshold, point.tp, point.fp]);
  assertRefused(["report", fixture("released/clinic.csv")], /worse than chance.*--reverse 'Risk \(%\)'/);
  const again = report(fixture("released/report-1-features.json"), fixture("released/clinic.csv"));
  assert.deepEqual(numbers(again), numbers(json("released/report-1-features.json")));
});

test("a report made under the first rules says so if its models are now read in another way", () => {
  const warnings = (...names) => run(["report", ...names.map((name) => fixture(`released/${name}`))]).stderr;
  assert.match(warnings("report-1-logits.json", "logits.csv"), /models_changed.*softmax/);
  assert.doesNotMatch(warnings("report-1-features.json", "clinic.csv"), /models_changed/);
});
