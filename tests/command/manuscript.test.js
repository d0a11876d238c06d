// The table, the paragraph and the figures are ready for a paper.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, ROOT, report, run, scratch } from "./command.js";
import { HOSTILE, PLAIN } from "./hostile.js";

test("the table of estimates has the report's numbers, and names stay text in each markup", () => {
  const { point, calibration } = report(PLAIN, "--calibration").models[0];
  const [html, markdown, latex] = ["html", "markdown", "latex"].map(
    (markup) => run(["report", PLAIN, "--estimates", markup, "--noun", "biopsies", "--calibration"]).stdout,
  );
  const estimate = (value, [low, high]) => `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
  for (const text of [html, markdown, latex]) {
    for (const part of [
      estimate(point.lr_negative, point.lr_negative_ci),
      estimate(calibration.slope, calibration.slope_ci),
      "Biopsies (malignant)",
    ])
      assert.ok(text.includes(part), `${part}\n${text}`);
  }
  assert.ok(!html.includes("<b>") && html.includes("&#60;b&#62;"));
  assert.ok(markdown.includes("\\<b\\>\\|\\&\\_"));
  assert.ok(latex.includes("a\\textbackslash{}b'{`}\\$(c){`} \\{0\\} \\%s"));
});

test("the paragraph has the user's noun, the calibration if it is asked for, and a source for each citation", () => {
  const paragraph = (...options) =>
    run(["report", PLAIN, "--paragraph", "--noun", "patients", ...options]).stdout;
  const [text, sources] = paragraph("--calibration").split("References.");
  assert.match(
    text,
    /we excluded 1 patient with no label and 1 patient with no score.*567 patients.*calibration intercept was/s,
  );
  assert.doesNotMatch(text, /\brows?\b/);
  const cited = new Set(
    [...text.matchAll(/\(([A-Z][\w ]+?)(?: et al\.| and \w+)? (\d{4}[ab]?)\)/g)].map(
      ([, name, year]) => `${name} .*${year}`,
    ),
  );
  assert.equal(sources.trim().split("\n").length, cited.size);
  for (const source of cited) assert.match(sources, new RegExp(source));
  assert.doesNotMatch(paragraph(), /calibration|net benefit/i);
  assertRefused(["report", PLAIN, "--paragraph", "--script", "r"], /give only one of/);
});

test("a figure takes its own titles, and a lone curve is solid and has no direct label", () => {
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

const page = (name) => `${ROOT}/tests/fixtures/page/${name}.csv`;
const printed = (...args) => run(["report", ...args]).stdout;
const ALERTS = [page("alerts"), "--score", "prob_new"];

test("each export names the positive class and the direction", () => {
  const args = [
    page("clinic"),
    "--all-splits",
    "--score",
    "risk",
    "--reverse",
    "risk",
    "--positive",
    "0",
    "--threshold",
    "0.3",
  ];
  printed(...args, "--figures", `${scratch}/lower`, "--tables", `${scratch}/lower`);
  const written = (name) =>
    readFileSync(`${scratch}/lower/${name}`, "utf8").replaceAll(/\n<\/text>\n<text.*>\n/g, " ");
  const subject = /Positive class: outcome = 0\..*Lower scores of risk indicate the positive class\./s;
  for (const text of [
    printed(...args, "--estimates", "markdown"),
    printed(...args, "--script", "r"),
    printed(...args, "--script", "python"),
    written("matrix.svg"),
    written("roc.svg"),
  ])
    assert.match(text, subject);
  assert.match(written("matrix.svg"), /risk ≤ 0.3/);
  assert.match(printed(...args, "--paragraph"), /with "0" as the positive class. Lower scores of risk/);
  for (const name of ["metrics.csv", "thresholds.csv"]) {
    const [names, cells] = written(name)
      .split("\r\n")
      .map((line) => line.split(","));
    assert.deepEqual(
      ["direction", "label_column", "positive_class"].map((column) => cells[names.indexOf(column)]),
      ["lower", '"outcome"', '"0"'],
    );
  }
});

test("weights are not called cases, and an assumed prevalence says what it leaves alone", () => {
  const table = printed(...ALERTS, "--weight", "amount", "--estimates", "markdown");
  assert.match(
    table,
    /Cases \(fraud\) \| 120 \(\d\d\).*Total weight \(fraud\) \| 52,570 \(12,320\).*weighted by amount/s,
  );
  assert.match(
    printed(...ALERTS, "--prevalence", "0.01"),
    /0\.917.*assume 1%, but average precision does not/s,
  );
});

test("each estimate in the paragraph has an interval, and no analysis comes unasked", () => {
  const results = (...options) => /^Results\. (.*)$/m.exec(printed(...ALERTS, "--paragraph", ...options))[1];
  assert.doesNotMatch(
    printed(...ALERTS, "--paragraph") + printed(...ALERTS, "--estimates", "html"),
    /net benefit|treating|calibration/i,
  );
  for (const [options, estimates] of [
    [["--calibration", "--bootstrap", "500"], 10],
    [["--prevalence", "0.01", "--partial-fpr", "0.2", "--at-fpr", "0.1"], 7],
  ]) {
    const stated = [...results(...options).matchAll(/ was -?\d[\d.]*%?( \([^)]*\))?/g)];
    assert.deepEqual(
      stated.map(([text]) => text).filter((text) => !text.includes("95% CI")),
      [],
    );
    assert.equal(stated.length, estimates);
  }
});

test("limitations are in a paper's words", () => {
  const text = printed(
    page("clinic"),
    "--independent",
    "--all-splits",
    "--goal",
    "min-tpr=0.9",
    "--validate",
    "bootstrap",
    "--paragraph",
  );
  assert.match(text, /^Limitations\. .*We treated cases with the same "patient" as independent/m);
  assert.doesNotMatch(text, /Name the|ask for|collect more|--/);
});

test("a figure has no teaching labels and no shaded area", () => {
  printed(page("alerts"), "--figures", `${scratch}/plain`);
  const [roc, scores] = ["roc", "scores"].map((name) => readFileSync(`${scratch}/plain/${name}.svg`, "utf8"));
  assert.doesNotMatch(roc, /Area under|^chance$|<polygon/m);
  assert.doesNotMatch(scores, /found|missed|false alarm/);
  assert.match(scores, /^\d+ TP$/m);
});

test("a note is escaped as the cells are, and no export has a bidirectional override", () => {
  const names = [page("names"), "--where", "arm=*a*|<b>"];
  assert.ok(printed(...names, "--estimates", "markdown").includes("arm = \\*a\\* or \\<b\\>"));
  for (const output of [[], ["--paragraph"], ["--estimates", "html"], ["--script", "r"]]) {
    assert.match(printed(...names, ...output), /IL6/);
    assert.doesNotMatch(printed(...names, ...output), /\u202e|8238/);
  }
});

test("the text report of two models fits a terminal, and the other metrics are behind an option", () => {
  for (const options of [[], ["--goal", "youden"], ["--goal", "max-count=10", "--per", "date:month"]]) {
    const lines = printed(page("alerts"), ...options)
      .trimEnd()
      .split("\n");
    assert.ok(
      lines.reduce((sum, line) => sum + Math.ceil((line.length || 1) / 100), 0) <= 24,
      lines.join("\n"),
    );
    assert.match(
      lines.join("\n"),
      /^alerts.csv: 120 rows.*Design: independent rows.*AUC +0\.\d+ \(.*Threshold +≥/s,
    );
    assert.doesNotMatch(lines.join("\n"), /kappa|hull/);
  }
  assert.match(printed(page("alerts"), "--all-metrics"), /kappa.*Net benefit.*McNemar/s);
});

test("a filter that leaves one row for each patient leaves independent rows", () => {
  const { cluster, models } = report(
    page("visits"),
    "--where",
    "visit=v1",
    "--goal",
    "min-tpr=0.7",
    "--assure",
    "0.9",
  );
  assert.deepEqual([cluster, models[0].point.threshold], [null, 0.348]);
});

test("a last month of one day counts as its fraction of the budget", () => {
  assert.match(
    printed(...ALERTS, "--goal", "max-count=10", "--per", "date:month", "--paragraph"),
    /\(20\/20\).*numbered 9\.84 per month/,
  );
});

test("a damaged workbook gets plain advice", () => {
  assertRefused(
    ["report", `${ROOT}/tests/fixtures/page/broken.xlsx`],
    /^[^(]*because it ends too early\. It may be damaged[^(]*$/,
  );
});
