// The exported scripts run in real R and Python, and must give the report's numbers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "vitest";
import { file, ROOT, report, run } from "../command/command.js";
import { HOSTILE, header, lines, PLAIN } from "../command/hostile.js";
import { assertClose, numbersAfter, printedBy } from "./programs.js";

/** Each case has its arguments, and whether the script reads the file itself. */
const CASES = {
  "a plain file": [[PLAIN, "--reverse", HOSTILE[1], "--threshold", "0.3"], true],
  "a title and decimal commas": [
    [
      file(
        "titled.csv",
        ["My study", "", ...[header, ...lines].map((cells) => cells.join(";").replaceAll(".", ","))].join(
          "\n",
        ),
      ),
      "--goal",
      "f1",
    ],
    false,
  ],
  "counts and infinities": [
    [
      file("counts.csv", "label,s,count\n1,Inf,3\n1,2,5\n0,2,4\n0,-Inf,9\n1,1,2\n0,1,6\n"),
      "--count",
      "count",
    ],
    false,
  ],
};

for (const [language, program] of [
  ["r", process.env.TEST_R],
  ["python", process.env.TEST_PYTHON],
]) {
  for (const [name, [args, readsFile]] of Object.entries(CASES)) {
    test(`the ${language} script recomputes ${name}`, { skip: !program }, () => {
      const asked = [...args, ...(name.includes("counts") ? [] : ["--calibration"])];
      const script = run(["report", ...asked, "--script", language]).stdout;
      assert.equal(/read[._]csv/.test(script), readsFile);
      const printed = printedBy(program, script);
      const { models, comparisons } = report(...asked);
      assertClose(
        numbersAfter("AUC", printed),
        models.map(({ auc }) => auc),
      );
      assertClose(
        numbersAfter("TP, FN, FP, TN", printed),
        models.map(({ point: { tp, fn, fp, tn } }) => [tp, fn, fp, tn]),
      );
      const calibrations = models.flatMap(({ calibration }) => calibration ?? []);
      assertClose(
        numbersAfter("Brier score", printed),
        calibrations.map(({ brier }) => brier),
      );
      if (!name.includes("counts")) assert.ok(printed.includes(`Model: ${HOSTILE[0]}`));
      if (language === "python") return;
      assertClose(
        numbersAfter("DeLong interval", printed),
        models.map(({ auc_ci }) => auc_ci),
      );
      assertClose(
        numbersAfter("Calibration slope", printed),
        calibrations.map(({ slope }) => slope),
      );
      assertClose(
        numbersAfter("Paired DeLong p", printed),
        comparisons.map(({ p }) => p),
      );
    });
  }
}

const design = (name) => readFileSync(`${ROOT}/tests/cases/design/${name}.csv`, "utf8");

for (const [name, text] of Object.entries({
  "many clusters": design("repeated-ids"),
  "few clusters": design("few-people"),
  "clusters among the test rows": design("people-shared"),
  "rows without an ID": design("repeated-ids").replaceAll(/^P00[0-4]/gm, ""),
})) {
  test(`the r script recomputes the intervals and tests of ${name}`, { skip: !process.env.TEST_R }, () => {
    const scores = file("clusters.csv", text);
    const printed = printedBy(process.env.TEST_R, run(["report", scores, "--script", "r"]).stdout);
    const { models, comparisons } = report(scores);
    assertClose(
      numbersAfter("Obuchowski interval", printed),
      models.map(({ auc_ci }) => auc_ci),
    );
    assertClose(
      numbersAfter("Paired Obuchowski p", printed),
      comparisons.map(({ p }) => p),
    );
  });
}

const printedFor = (language, ...args) =>
  printedBy(
    process.env[`TEST_${language.toUpperCase()}`],
    run(["report", ...args, "--script", language]).stdout,
  );
const page = (name) => `${ROOT}/tests/fixtures/page/${name}.csv`;

for (const language of ["r", "python"]) {
  test(`the ${language} script reads all rows of a file with inch marks`, {
    skip: !process.env[`TEST_${language.toUpperCase()}`],
  }, () => {
    const printed = printedFor(language, page("quote"));
    assert.equal(numbersAfter("AUC", printed)[0][0].toFixed(3), "0.926");
    assert.equal(
      numbersAfter("TP, FN, FP, TN", printed)[0].reduce((a, b) => a + b),
      40,
    );
  });
}

test("the r script follows the clusters and the pairing", { skip: !process.env.TEST_R }, () => {
  const clustered = printedFor(
    "r",
    page("clinic"),
    "--score",
    "risk",
    "--score",
    "marker",
    "--cluster",
    "patient",
    "--all-splits",
  );
  // With so few clusters, the interval is on the logit scale, with Student's t.
  assert.deepEqual(
    numbersAfter("Obuchowski interval", clustered)[0].map((end) => end.toFixed(3)),
    ["0.562", "0.885"],
  );
  assert.equal(numbersAfter("Paired Obuchowski p", clustered)[0][0].toFixed(2), "0.89");
  const unpaired = printedFor(
    "r",
    page("alerts"),
    "--score",
    "prob_new",
    "--score",
    "prob_old",
    "--unpaired",
  );
  assert.equal(numbersAfter("Unpaired DeLong p", unpaired)[0][0].toFixed(3), "0.016");
});
