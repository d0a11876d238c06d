import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { file, report } from "./command.js";

const [BLOCK_ROWS, FEATURES] = [1000, 45];

/** Writes a block of rows so many times, with features that take few bytes. */
function wideText(blocks) {
  const names = Array.from({ length: FEATURES }, (_, at) => `x${at}`);
  const lines = Array.from({ length: BLOCK_ROWS }, (_, row) => {
    const features = names.map((_, at) => `${row % 2 ? "-" : ""}.${(row * 7 + at) % 997}`);
    return `${row % 2},${((row * 13) % 700) / 1000 + 0.25 * (row % 2)},${features.join(",")}\n`;
  });
  return `label,prob,${names.join(",")}\n${lines.join("").repeat(blocks)}`;
}

function assertSameModel(got, wanted) {
  assert.deepEqual(
    got.models.map(({ name }) => name),
    [wanted.name],
  );
  assert.ok(Math.abs(got.models[0].auc - wanted.auc) < 1e-12);
}

test("only the columns that are used count toward the limit on scores", () => {
  const [small, large] = [file("small.csv", wideText(1)), file("large.csv", wideText(900))];
  const [prob, feature] = ["prob", "x7"].map(
    (name) => report(small, "--score", name, "--higher", name).models[0],
  );
  assertSameModel(report(large), prob);
  assertSameModel(report(large, "--score", "x7", "--higher", "x7"), feature);
  const packed = file("large.csv.gz", gzipSync(wideText(900), { level: 1 }));
  assertSameModel(report(packed, "--score", "prob"), prob);
});
