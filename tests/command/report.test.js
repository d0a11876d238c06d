import assert from "node:assert/strict";
import { test } from "node:test";
import { assertRefused, file, report, run, scratch } from "./command.js";

const scores = file("scores.csv", "label,a,b\n1,0.9,-3\n0,0.7,inf\n1,0.6,-2\n0,0.1,4\n");

test("the JSON report has each model's areas and point", () => {
  const { format, label, positive, models } = report(
    scores,
    "--lower",
    "b",
    "--score",
    "a",
    "--threshold",
    "-2.5",
  );
  assert.deepEqual([format, label, positive], [1, "label", "1"]);
  assert.deepEqual(
    models.map(({ name, auc }) => [name, auc]),
    [
      ["b", 1],
      ["a", 0.75],
    ],
  );
  assert.deepEqual(
    models.map(({ point }) => [point.tp, point.fn, point.fp, point.tn, point.npv]),
    [
      [1, 1, 0, 2, 2 / 3],
      [2, 0, 2, 0, null],
    ],
  );
});

test("infinity is a word, and no threshold is null", () => {
  assert.equal(report(scores, "--threshold", "inf").models[1].point.threshold, "Infinity");
  assert.equal(report(scores).models[1].point.threshold, null);
});

test("a person gets words, with warnings on standard error", () => {
  const { stdout, stderr } = run(["report", scores]);
  assert.match(stdout, /AUC +0\.750[\s\S]*TP \/ FN \/ FP \/ TN +2 \/ 0 \/ 1 \/ 1 /);
  assert.match(stderr, /below_chance.*"b"/);
});

test("a bad call or input exits with 2 and one message", () => {
  assertRefused(["report"], /at least one file/);
  assertRefused(["report", scores, "--treshold", "1"], /Unknown option --treshold/);
  assertRefused(["report", scores, "--label"], /--label needs a value/);
  assertRefused(["report", scores, "--threshold", "high"], /--threshold must be a number/);
  assertRefused(["report", `${scores}.gone`], /no such file/);
  assertRefused(["report", scratch], /folder/);
  assertRefused([scores, "--json"], /goes with "roc-explorer report"/);
  assertRefused(["--port", "web"], /--port/);
  assertRefused(
    ["report", file("bad.csv", "y,s\n1,.5\n0,\x1b[2J\n")],
    /line 3, column "s": " \[2J" .*--skip-bad-rows/,
  );
});

test("--help names the options", () => {
  assert.match(run(["--help"]).stdout, /roc-explorer report FILE[\s\S]*--threshold/);
});

test("the option that a refusal advises gives the right result", () => {
  const rows = ["1,.9", "0,.7", "1,.6", "0,.1"];
  for (const [text, advised] of [
    [`y,s\n${rows.join("\n")}\nnot sure,.5`, /--missing '(not sure)'/],
    [`id,count,y,s\n${rows.map((row, at) => `p${at},${at + 2},${row}`).join("\n")}`, /--ignore (count)/],
  ]) {
    const path = file("advice.csv", text);
    const [option, value] = advised.exec(run(["report", path]).stderr);
    assert.equal(report(path, option.split(" ")[0], value).models[0].auc, 0.75);
  }
  assertRefused(
    ["report", file("odd.csv", `y,s\n${rows.join("\n")}\n"a\n\u001b[2J",.5`)],
    /--missing 'a {2}\[2J'/,
  );
});
