import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { assertRefused, file, ROOT, report, run } from "./command.js";

const at = (name) => `${ROOT}/tests/fixtures/arrays/${name}`;
const bytesOf = (name) => readFileSync(at(name));
const aucs = ({ models }) => models.map(({ name, auc }) => [name, auc]);
const warning = ({ warnings }, wanted) => warnings.find(({ code }) => code === wanted)?.message ?? "";
/** The fixtures' eight cases have this AUC. */
const AUC = 13 / 16;

/** Returns a .npy file of version 1. */
function npy(type, shape, cells = Buffer.alloc(0)) {
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape},), }`.padEnd(117);
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, "latin1"), cells]);
}

for (const [labels, scores, model] of [
  ["y_int", "p_half", "p_half"],
  ["y_big_endian", "p_single", "p_single"],
  ["y_bool", "p_big_endian", "p_big_endian"],
  ["y_text", "p_row", "p_row"],
  ["y_bytes", "p_both", "p_both[1]"],
  ["y_column", "p_fortran", "p_fortran[1]"],
]) {
  test(`${labels}.npy and ${scores}.npy are one model, with the scores that NumPy prints`, () => {
    const { models } = report(at(`${labels}.npy`), at(`${scores}.npy`), "--threshold", "0.8");
    assert.deepEqual(
      models.map(({ name, auc, point }) => [name, auc, point.tp]),
      [[model, AUC, 2]],
    );
  });
}

for (const [name, model] of Object.entries({
  "stacked.npy": "column 2",
  "two-rows.npy": "column 2",
  "records.npy": "proba[1]",
  "plain.rds": "prob",
  "gzip.rds": "prob",
  "bzip2.rds": "prob",
  "xz.rds": "prob",
  "plain.rda": "prob",
  "gzip.rda": "prob",
  "bzip2.rda": "prob",
  "xz.rda": "prob",
  "matrix.rds": "prob",
  "list.rds": "yes",
  "row-names.rds": "prob",
  "text.csv.bz2": "score",
  "text.csv.xz": "score",
})) {
  test(`${name} is known by its content`, () => {
    assert.deepEqual(aucs(report(file("unnamed", bytesOf(name)))), [[model, AUC]]);
  });
}

test("an array file may be in a zip archive, in gzip, or on standard input", () => {
  assert.equal(report(file("one.zip", zipSync({ "a.sav": bytesOf("plain.sav") }))).models[0].auc, AUC);
  assert.equal(
    report(at("y_int.npy"), file("p.npy.gz", gzipSync(bytesOf("p_half.npy")))).models[0].name,
    "p",
  );
  const { stdout } = run(["report", "-", "--json"], undefined, bytesOf("gzip.rds"));
  assert.equal(JSON.parse(stdout).models[0].auc, AUC);
});

test("features, images and settings beside the scores are left out by name", () => {
  const [extras, unnamed] = [report(at("extras.npz")), report(at("unnamed.npz"))];
  assert.deepEqual([aucs(extras), aucs(unnamed)], [[["y_score", AUC]], [["arr_2", AUC]]]);
  assert.match(warning(extras, "arrays_left_out"), /"X_test".*"images".*"settings"/);
  assert.match(warning(unnamed, "arrays_left_out"), /"arr_0"/);
  assertRefused(["report", at("cube.npy")], /only "cube" \(3 dimensions\)/);
  assertRefused(["report", at("model.rds")], /an object of class lm/);
});

test("a matrix of three classes is one model", () => {
  assert.deepEqual(aucs(report(at("classes.npz"), "--positive", "2")), [["proba[2]", 1]]);
});

test("two lists of scores are two classes, but labels and scores must have one length", () => {
  for (const name of ["two-lists.npz", "two-lists.rds"]) {
    const [{ auc, positives, negatives }] = report(at(name)).models;
    assert.deepEqual([auc, positives, negatives], [17 / 20, 4, 5]);
  }
  assertRefused(["report", at("unequal.npz")], /"y_true" has 8 rows and "y_score" has 7 rows/);
});

test("arrays of another length, and frames with the same columns, are other sheets", () => {
  for (const [name, sheet, auc] of [
    ["splits.npz", "y_test+p_test", AUC],
    ["splits.npz", "y_train+p_train", 1],
    ["splits.RData", "test", AUC],
    ["splits.RData", "train", 1],
  ]) {
    assert.equal(report(at(name), "--sheet", sheet).models[0].auc, auc);
  }
});

test("a workspace is read past its data.table, its functions and its models", () => {
  const read = report(at("workspace.RData"));
  assert.deepEqual(aucs(read).sort(), [
    ["prob", AUC],
    ["prob_new", 1],
  ]);
  assert.match(warning(read, "arrays_left_out"), /"fit" \(an object of class glm\)/);
  assert.match(warning(read, "matched_by_position"), /"cases" and "prob_new"/);
});

test("the entries of several lists keep their lists' names", () => {
  assert.deepEqual(aucs(report(at("nested.rds"))), [
    ["forest.prob", AUC],
    ["linear.prob", 1],
  ]);
});

test("lists of vectors are folds, unless they repeat the same labels", () => {
  const folded = report(at("folds.rds"));
  assert.deepEqual(aucs(folded), [
    ["forest.predictions", AUC],
    ["linear.predictions", 1],
  ]);
  assert.deepEqual(folded.models[0].folds.auc, [1, 5 / 6]);
  assert.deepEqual(aucs(report(at("models.rds"))), [
    ["scores.column 1", AUC],
    ["scores.column 2", 1],
  ]);
});

for (const [name, dropped] of Object.entries({
  "plain.sav": 3,
  "compressed.sav": 3,
  "zlib.zsav": 3,
  "haven.rds": 2,
})) {
  test(`in ${name}, labelled codes are words, labelled ends are numbers, and missing codes are missing`, () => {
    const { positive, models } = report(at(name), "--threshold", "7");
    assert.deepEqual([positive, models[0].auc, models[0].dropped], ["yes", AUC, dropped]);
    assert.deepEqual([models[0].point.tp, models[0].point.fp], [2, 1]);
  });
}

test("an ordered factor and labelled codes keep their order", () => {
  for (const name of ["ordered.rds", "ordered.sav"]) {
    assert.equal(report(at(name), "--score", "grade").models[0].auc, 14 / 16);
  }
});

test("the variable that SPSS weights by counts the cases", () => {
  const [{ positives, negatives }] = report(at("weighted.sav")).models;
  assert.deepEqual([positives, negatives], [40, 60]);
});

test("pickled objects, passwords and R's text form are refused by name", () => {
  assertRefused(["report", at("pickled.npy")], /pickled/);
  assertRefused(["report", at("pickled.npz")], /"y_true" holds pickled/);
  assertRefused(["report", file("model.pt", zipSync({ "model/data.pkl": new Uint8Array(9) }))], /pickled/);
  assertRefused(["report", file("model.sav", Buffer.from([0x80, 4, 0x95, 9, 0, 0, 0, 0]))], /pickled/);
  assertRefused(["report", file("locked.sav", "\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15\0\0\0")], /password/);
  assertRefused(["report", at("ascii.rda")], /ASCII/);
});

test("arrays that were saved one after another are not read in part, but a line's end may follow", () => {
  assert.equal(report(file("edited", Buffer.from([...bytesOf("plain.rda"), 10]))).models[0].auc, AUC);
  assertRefused(
    ["report", file("two", Buffer.concat([bytesOf("stacked.npy"), bytesOf("p_row.npy")]))],
    /after/,
  );
});

test("a huge stated size is refused by the limit's name, before anything is unpacked", () => {
  const changed = (name, offset, value) => {
    const bytes = bytesOf(name);
    bytes.writeInt32LE(value, offset < 0 ? bytes.length + offset : offset);
    return file(name, bytes);
  };
  const longVector = Buffer.from("580a0000000200040000000203000000000effffffff0000000100000000", "hex");
  for (const path of [
    file("long.npy", npy("<f8", 2 ** 40)),
    file("wide.npy", npy("<U100000000", 9)),
    file("long.npz", zipSync({ "y.npy": npy("|b1", 2 ** 30, Buffer.alloc(1 << 20)) })),
    file("long.rds", gzipSync(longVector)),
    at("long-sequence.rds"),
    changed("compressed.sav", 80, 2e9),
    changed("zlib.zsav", -8, 2e9),
  ]) {
    assertRefused(["report", path], /more than 1 GB/);
  }
  assertRefused(["report", file("rows.npy", npy("|b1", 5e7))], /40 million/);
  const nested = Buffer.from(`580a000000020004000000020300${"0000001300000001".repeat(1e5)}`, "hex");
  assertRefused(["report", file("deep.rds", nested)], /500 levels/);
});

test("images are not unpacked, however large they are", () => {
  const entries = { "images.npy": npy("|u1", "8, 99999, 99999"), "cases.npy": bytesOf("stacked.npy") };
  assert.equal(report(file("images.npz", zipSync(entries))).models[0].auc, AUC);
});
