// A report that a release wrote gives the same results again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, file, ROOT, report, run } from "./command.js";

const fixture = (name) => `${ROOT}/tests/fixtures/${name}`;
const json = (name) => JSON.parse(readFileSync(fixture(name), "utf8"));

test("a report of format 1, made under other rules of reading, gives its models and thresholds again", () => {
  const numbers = ({ models }) =>
    models.map(({ name, auc, point }) => [name, auc, point.threshold, point.tp, point.fp]);
  assertRefused(["report", fixture("released/clinic.csv")], /worse than chance.*--reverse 'Risk \(%\)'/);
  const again = report(fixture("released/report-1-features.json"), fixture("released/clinic.csv"));
  assert.deepEqual(numbers(again), numbers(json("released/report-1-features.json")));
});

test("a report of format 1 says so if its models are now read in another way", () => {
  const warnings = (...names) => run(["report", ...names.map((name) => fixture(`released/${name}`))]).stderr;
  assert.match(warnings("report-1-logits.json", "logits.csv"), /models_changed.*softmax/);
  assert.doesNotMatch(warnings("report-1-features.json", "clinic.csv"), /models_changed/);
});

test("a report of format 1 gets no split or cluster that it did not store, and a new one keeps both", () => {
  const [header, ...rows] = readFileSync(`${ROOT}/tests/golden/inputs/three.csv`, "utf8").trim().split("\n");
  const lines = rows.map((row, at) => `${row},P${at % 25},${at % 3 ? "test" : "train"}`);
  const scores = file("three.csv", [`${header},patient,split`, ...lines].join("\n"));
  const design = ({ cluster, models: [{ positives, negatives }] }) => [cluster, positives + negatives];
  assert.deepEqual(design(report(fixture("released/report-1-no-threshold.json"), scores)), [
    null,
    rows.length,
  ]);
  const stored = file("report.json", JSON.stringify(report(scores)));
  assert.deepEqual(design(report(stored, scores)), [
    "patient",
    lines.filter((line) => line.endsWith("test")).length,
  ]);
});

for (const [name, origins] of [
  ["report-1-no-threshold.json", ["prespecified", "prespecified"]],
  ["report-1-origins.json", ["goal", "manual", "default"]],
]) {
  test(`${name} gives each threshold again, with its origin`, () => {
    const points = ({ models }) => models.map(({ point }) => [point.threshold, point.tp, point.fp]);
    const again = report(fixture(`released/${name}`), `${ROOT}/tests/golden/inputs/three.csv`);
    assert.deepEqual(points(again), points(json(`released/${name}`)));
    assert.deepEqual(
      again.models.map(({ point }) => point.origin),
      origins,
    );
  });
}
