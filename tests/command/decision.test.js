import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { file, ROOT, report, run, scratch } from "./command.js";
import { HOSTILE, PLAIN } from "./hostile.js";

test("the guide's CI step prints a whole report, and fails for the losing group alone", () => {
  const [, command] = /run: >-\s+npx roc-explorer (.*?) >>/s.exec(
    readFileSync(`${ROOT}/docs/compare.md`, "utf8"),
  );
  const words = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  const { status, stdout } = run([
    ...words.with(1, `${ROOT}/www/samples/rollout.csv`),
    "--figures",
    `${scratch}/a (b)`,
  ]);
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^## candidate score is better than current score overall, but worse where device is tablet\.$/m,
  );
  assert.match(stdout, /Met: "verdict=no\\_worse".*\n- NOT MET: "worse\\_groups/);
  assert.match(stdout, /\| tablet \|.*\| worse \|.*### Design.*### Limits.*nested models/s);
  const pictures = [...stdout.matchAll(/!\[.*?\]\((.*?)\)/g)].map(([, link]) =>
    existsSync(decodeURIComponent(link)),
  );
  assert.deepEqual(pictures, [true, true, true]);
});

test("a model's name stays text in the decision report", () => {
  const [html, markdown] = ["html", "markdown"].map(
    (markup) => run(["report", PLAIN, "--baseline", HOSTILE[1], "--decision", markup]).stdout,
  );
  assert.ok(html.includes("&#60;b&#62;") && markdown.includes("\\<b\\>"));
  assert.ok(!html.includes("<b>") && !markdown.includes("<b>"));
});

test("a large file keeps its features for the search", () => {
  const line = (_, row) => {
    const [label, size, noise] = [row % 2, (row * 7919) % 100_003, ((row * 104_729) % 1009) / 1009];
    return `${label},${(0.6 * noise + (size < 20_000 ? 0.2 : 0.4 * label)).toFixed(4)},${size / 1000}`;
  };
  const rows = Array.from({ length: 300_000 }, line);
  const [{ conditions }] = report(
    file("large.csv", ["label,prob,size", ...rows].join("\n")),
    "--slices",
  ).slices;
  assert.deepEqual(conditions, [{ column: "size", from: null, to: 20 }]);
});

test("a verdict from a count table has the interval of one from the rows", () => {
  const score = (row, step) => ((row * step) % 1009) / 1500 + 0.3 * Number(row % 3 === 0);
  const lines = Array.from({ length: 24_000 }, (_, row) => [
    +(row % 3 === 0),
    score(row, 7),
    score(row, 311),
    row % 2,
  ]);
  const rows = file("many.csv", `label,prob_a,prob_b,site\n${lines.join("\n")}\n`);
  // With groups, the rows are resampled as they are.
  const [ofTable, ofRows] = [[], ["--group", "site"]].map((groups) => {
    const [{ gain, gain_ci }] = report(rows, "--baseline", "prob_a", "--measure", "f1", ...groups).verdicts;
    return { gain, width: gain_ci[1] - gain_ci[0] };
  });
  assert.equal(ofTable.gain, ofRows.gain);
  assert.notEqual(ofTable.width, ofRows.width);
  assert.ok(Math.abs(ofTable.width / ofRows.width - 1) < 0.12, `${ofTable.width} ${ofRows.width}`);
});
