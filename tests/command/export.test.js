import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, file, ROOT, report, run, scratch } from "./command.js";

const BIOPSIES = `${ROOT}/www/samples/biopsies.csv`;
const read = (name) => readFileSync(`${scratch}/${name}`, "utf8");
const lines = (name) => read(name).slice(1).trimEnd().split("\r\n");

test("the record has the file's hash, and arguments that give the same report", () => {
  const options = "--goal min-tpr=0.9 --assure 0.95 --bootstrap 200 --validate kfold --seed 7".split(" ");
  const first = report(BIOPSIES, ...options);
  const sha256 = createHash("sha256").update(readFileSync(BIOPSIES)).digest("hex");
  assert.deepEqual([first.record.files[0].sha256, first.record.seed], [sha256, 7]);
  assert.deepEqual(JSON.parse(run(first.record.arguments).stdout), first);
  assert.notDeepEqual(report(BIOPSIES, ...options.with(-1, "8")).models, first.models);
});

test("figures are written for all that was asked", () => {
  const options = "--goal youden --bootstrap 100 --validate subsample --figures".split(" ");
  report(BIOPSIES, ...options, `${scratch}/two`);
  const names = "decision-curve det difference gains held-out lift matrix pr roc scores trade".split(" ");
  assert.deepEqual(
    readdirSync(`${scratch}/two`),
    names.map((name) => `${name}.svg`),
  );
  assert.match(read("two/roc.svg"), /worst symmetry[\s\S]*0\.737[\s\S]*concavity error[\s\S]*0\.781/);
  report(`${ROOT}/www/samples/digits.csv`, "--figures", `${scratch}/ten`);
  assert.deepEqual(readdirSync(`${scratch}/ten`), ["class-curves.svg", "class-matrix.svg"]);
  assertRefused(["report", BIOPSIES, "--figures", file("taken", "")], /could not be written/);
});

test("tables hold every threshold, and a name that starts like a formula stays text", () => {
  const scores = file("formula.csv", 'label,"=SUM(""1"")",@b\n1,0.9,0.8\n0,0.7,-inf\n1,0.7,0.7\n0,0.1,0.2\n');
  report(scores, "--threshold", "0.7", "--tables", `${scratch}/tables`);
  const firstCells = (line) => line.split(",").slice(0, 6).join();
  assert.deepEqual(lines("tables/thresholds.csv").map(firstCells), [
    "model,threshold,tp,fn,fp,tn",
    ...["none,0,2,0,2", "0.9,1,1,0,2", "0.7,2,0,1,1", "0.1,2,0,2,0"].map((line) => `"'=SUM(""1"")",${line}`),
    ...["none,0,2,0,2", "0.8,1,1,0,2", "0.7,2,0,0,2", "0.2,2,0,1,1", '" -Infinity",2,0,2,0'].map(
      (line) => `"'@b",${line}`,
    ),
  ]);
  const [names, values] = lines("tables/metrics.csv").map((line) => line.split(","));
  assert.equal(names.length, values.length);
  const cell = (name) => values[names.indexOf(name)];
  assert.deepEqual(["auc", "specificity", "f1", "flagged", "cost"].map(cell), [
    "0.875",
    "0.5",
    "0.8",
    "0.75",
    "0.25",
  ]);
});

test("the paragraph says what was left out, and whether the threshold came from these data", () => {
  const scores = file("gaps.csv", `${readFileSync(`${ROOT}/www/samples/twenty.csv`)}sick,NA\n`);
  const paragraph = (...options) => run(["report", scores, "--paragraph", ...options]).stdout;
  const fixed = paragraph("--threshold", "0.5", "--prespecified");
  assert.match(
    fixed,
    /We excluded 1 case.*prespecified\..*\n\nResults.*0\.828.*TPR was 75\.0% \(6\/8; 95% CI 40\.9% to 92\.9%\)/,
  );
  assert.doesNotMatch(fixed, /optimistic/);
  assert.match(
    paragraph("--goal", "youden"),
    /chosen from these data, for the highest Youden's J.*optimism of the rates there was estimated/,
  );
});

test("the paragraph's numbers add up when a score is missing, and it gives the partial AUC", () => {
  const scores = file("gap.csv", "label,a,b\n1,.9,.4\n1,.6,.8\n1,.3,.2\n0,.5,.6\n0,.1,.3\n0,.2,.1\n1,.15,\n");
  const { stdout } = run(["report", scores, "--paragraph", "--partial-fpr", "0.5"]);
  assert.match(
    stdout,
    /left at the usual 0\.5[\s\S]*For a, the sample had 7 cases.*AUC of a was 0\.750.*For b, the sample had 6 cases/,
  );
  assert.match(
    stdout,
    /partial AUC over FPR 0 to 0\.5 was 0\.722 \(no interval.*6 cases that both scored, the AUC was 0\.889 for a and 0\.667 for b.*by 0\.222/,
  );
});

test("an option that would have no effect is refused", () => {
  for (const [options, message] of [
    ["--goal f1 --threshold 1", /not both/],
    ["--goal f1 --assure 0.9", /--assure needs/],
    ["--repeats 5", /goes with --validate/],
    ["--goal f1 --validate holdout --folds 3", /--folds goes with/],
    ["--goal min-tpr=90", /from 0 to 1/],
    ["--costs miss=3", /like tp=0/],
    ["--sheet Scores", /sheet/],
  ])
    assertRefused(["report", BIOPSIES, ...options.split(" ")], message);
  assertRefused(["report", `${ROOT}/www/samples/digits.csv`, "--goal", "f1"], /--positive/);
});
