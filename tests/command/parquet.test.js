// scripts/make_long_parquet.py writes these files, from the same formulas as `rowsAsCsv`.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertRefused, file, ROOT, report, run } from "./command.js";

const KINDS = `${ROOT}/tests/fixtures/container-kinds`;

function rowsAsCsv(rows) {
  const lines = Array.from({ length: rows }, (_, at) => {
    const [row, label] = [at % 600, Number(at % 3 === 0)];
    const cells = [label, (((row * 7) % 600) + 300 * label + 0.5) / 1024, `s${row % 4}`, `note ${row}`];
    const features = [11, 12, 13].map((step) => ((row * step) % 601) + 0.5);
    return [...cells.map((cell, column) => (row === [5, 7, 11, 13][column] ? "" : cell)), ...features];
  });
  return file("rows.csv", `label,score,site,note,x0,x1,x2\n${lines.join("\n")}\n`);
}

const results = ({ models, comparisons }) => ({ models, comparisons });

for (const version of [1, 2]) {
  test(`Parquet pages of version ${version} give the CSV's results, whichever columns are read`, () => {
    const csv = rowsAsCsv(30_000);
    for (const options of [
      [],
      ["--score", "x1", "--group", "site"],
      ["--score", "score", "--where", "x2>300", "--cluster", "note"],
    ]) {
      const got = report(`${KINDS}/pages-${version}.parquet`, ...options);
      assert.deepEqual(results(got), results(report(csv, ...options)));
      assert.ok(got.models[0].auc > 0);
    }
  });
}

test("a Parquet file past the limit is read without its features, which can still be named", () => {
  const wide = `${KINDS}/wide.parquet`;
  const { models, record } = report(wide);
  const one = report(rowsAsCsv(600)).models;
  assert.deepEqual(
    models.map(({ name }) => name),
    ["score"],
  );
  assert.ok(Math.abs(models[0].auc - one[0].auc) < 1e-12);
  assert.match(run(["report", wide]).stdout, /Features.*"x0".* and 28 more/);
  assert.equal(record.files[0].sha256, createHash("sha256").update(readFileSync(wide)).digest("hex"));
  // In a million rows, this feature's AUC of 0.497 is significantly below chance, so its direction must be stated.
  const aucOfFeature = (file) => report(file, "--score", "x2", "--higher", "x2").models[0].auc;
  assert.ok(Math.abs(aucOfFeature(wide) - aucOfFeature(rowsAsCsv(600))) < 1e-12);
  const all = Array.from({ length: 40 }, (_, at) => ["--score", `x${at}`]).flat();
  assertRefused(["report", wide, ...all], /40 million scores/);
});

test("Parquet pages that are sampled from their start give the CSV's results", () => {
  const lines = Array.from({ length: 21_000 }, (_, row) => {
    const digits = createHash("sha256").update(String(row)).digest("hex");
    const score = Number.parseInt(digits.slice(0, 13), 16) / 16 ** 13;
    return `${Number(score > Number.parseInt(digits[13], 16) / 16)},${score}\n`;
  });
  const wanted = report(file("hashed.csv", `label,score\n${lines.join("")}`));
  assert.deepEqual(results(report(`${KINDS}/long-pages.parquet`)), results(wanted));
  assert.ok(wanted.models[0].auc > 0.8);
  const late = report(file("late.csv", `label,score\n${lines.slice(2000).join("")}`));
  const filtered = report(`${KINDS}/long-pages.parquet`, "--where", "note=none");
  assert.equal(filtered.models[0].auc, late.models[0].auc);
});
