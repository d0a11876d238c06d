// The exported scripts run in real R and Python, and must give the report's numbers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, file, ROOT, report, run, scratch } from "./command.js";

const HOSTILE = ['x"); system("touch hacked"); ("', "a\\b'`$(c)` {0} %s é😀 <b>|&_"];
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const rows = readFileSync(`${ROOT}/www/samples/classifiers.csv`, "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));
const lines = rows.map(([label, , a, b], at) => [at === 3 ? "NA" : label, at === 7 ? "" : a, b]);
const header = ["diagnosis", ...HOSTILE].map(quoted);

/** Each case has its arguments, and whether the script reads the file itself. */
const CASES = {
  "a plain file": [
    [file("it's plain.csv", [header, ...lines].join("\n")), "--reverse", HOSTILE[1], "--threshold", "0.3"],
    true,
  ],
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

const printedBy = (program, script) =>
  execFileSync(program, [file("check.txt", script)], { cwd: scratch, encoding: "utf8", stdio: "pipe" });

const numbersAfter = (name, text) =>
  [...text.matchAll(new RegExp(`^${name}: (.*)$`, "gm"))].map(([, it]) => it.trim().split(" ").map(Number));

function assertClose(got, wanted) {
  assert.equal(got.flat().length, wanted.flat().length);
  for (const [at, value] of got.flat().entries())
    assert.ok(
      Math.abs(value - wanted.flat()[at]) <= 1e-6 * Math.abs(value) + 1e-300,
      `${got} is not ${wanted}`,
    );
}

for (const [language, program] of [
  ["r", process.env.TEST_R],
  ["python", process.env.TEST_PYTHON],
]) {
  for (const [name, [args, readsFile]] of Object.entries(CASES)) {
    test(`the ${language} script recomputes ${name}`, { skip: !program }, () => {
      const script = run(["report", ...args, "--script", language]).stdout;
      assert.equal(/read[._]csv/.test(script), readsFile);
      const printed = printedBy(program, script);
      const { models, comparisons } = report(...args, ...(name.includes("counts") ? [] : ["--calibration"]));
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

const [PLAIN] = CASES["a plain file"][0];

test("the table of estimates has the report's numbers, and names stay text in each markup", () => {
  const { point, calibration } = report(PLAIN, "--calibration").models[0];
  const [html, markdown, latex] = ["html", "markdown", "latex"].map(
    (markup) => run(["report", PLAIN, "--estimates", markup, "--noun", "biopsies"]).stdout,
  );
  const estimate = (value, [low, high]) => `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
  for (const text of [html, markdown, latex]) {
    for (const part of [
      estimate(point.dor, point.dor_ci),
      estimate(calibration.slope, calibration.slope_ci),
      "Biopsies (malignant)",
    ])
      assert.ok(text.includes(part), `${part}\n${text}`);
  }
  assert.ok(!html.includes("<b>") && html.includes("&#60;b&#62;"));
  assert.ok(markdown.includes("\\<b\\>\\|\\&\\_"));
  assert.ok(latex.includes("a\\textbackslash{}b'`\\$(c)` \\{0\\} \\%s"));
});

test("the paragraph has the user's noun, the calibration where it applies, and a source for each citation", () => {
  const paragraph = (...options) =>
    run(["report", PLAIN, "--paragraph", "--noun", "patients", ...options]).stdout;
  const [text, sources] = paragraph().split("References.");
  assert.match(text, /We excluded 1 patient with no label.*567 patients.*calibration intercept was/s);
  assert.doesNotMatch(text, /\brows?\b/);
  const cited = new Set(
    [...text.matchAll(/\(([A-Z][\w ]+?)(?: et al\.| and \w+)? (\d{4}[ab]?)\)/g)].map(
      ([, name, year]) => `${name} .*${year}`,
    ),
  );
  assert.equal(sources.trim().split("\n").length, cited.size);
  for (const source of cited) assert.match(sources, new RegExp(source));
  assert.doesNotMatch(paragraph("--no-calibration"), /calibration|net benefit/i);
  assertRefused(["report", PLAIN, "--paragraph", "--script", "r"], /give only one of/);
});

test("a figure takes its own titles, and a lone curve is solid and has no letter", () => {
  const options = [
    "--title",
    "roc=My <study>",
    "--title",
    "roc.x=False alarms",
    "--no-captions",
    "--calibration",
  ];
  assert.equal(
    run(["report", PLAIN, "--score", HOSTILE[1], "--figures", `${scratch}/own`, ...options]).status,
    0,
  );
  const texts = (name) =>
    [...readFileSync(`${scratch}/own/${name}.svg`, "utf8").matchAll(/>\n(.*)\n<\/text>/g)].map(
      ([, it]) => it,
    );
  assert.deepEqual(
    ["My &lt;study&gt;", "False alarms", "A"].map((text) => texts("roc").includes(text)),
    [true, true, false],
  );
  assert.ok(!texts("roc").join().includes("Points:"));
  assert.equal(texts("essentials").filter((text) => /^[a-d]\. /.test(text)).length, 4);
});
