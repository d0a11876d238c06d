import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { assertRefused, file, ROOT, report } from "./command.js";

const FOLDER = `${ROOT}/tests/fixtures/containers`;
const ROWS = "label,score\n1,.9\n0,.7\n1,.6\n0,.1\n";

for (const name of readdirSync(FOLDER)) {
  test(`${name} is known by its content, and refused when cut short`, () => {
    const bytes = readFileSync(`${FOLDER}/${name}`);
    const { models } = report(file("unnamed", bytes));
    assert.deepEqual(
      models.map(({ auc, dropped }) => [auc, dropped]),
      [[0.75, 1]],
    );
    assertRefused(["report", file("cut", bytes.subarray(0, bytes.length / 2))], /damaged/);
  });
}

test("a workbook's sheet can be named, and its row numbers are the sheet's", () => {
  assert.match(report(`${FOLDER}/sheets.xlsx`).warnings[0].message, /at row 9\./);
  assert.equal(report(`${FOLDER}/sheets.xlsx`, "--sheet", "Pilot").models[0].auc, 1);
  assertRefused(["report", `${FOLDER}/sheets.xlsx`, "--sheet", "x"], /"Scores & labels","Pilot"/);
});

test("gzip holds any text, and a damaged one is refused", () => {
  const packed = gzipSync(ROWS);
  assert.equal(report(file("a", Buffer.concat([packed, packed]))).models[0].positives, 4);
  assert.equal(report(file("b", gzipSync('{"y":[1,0],"s":[0.9,0.1]}'))).models[0].auc, 1);
  assertRefused(["report", file("cut", packed.subarray(0, -12))], /damaged/);
  packed[packed.length - 6] ^= 1;
  assertRefused(["report", file("sum", packed)], /damaged/);
});

test("a small file that expands hugely is refused by the limit's name", () => {
  const repeated = (text, times) => Buffer.concat(Array(times).fill(gzipSync(text.repeat(1 << 20))));
  assertRefused(["report", file("line.gz", repeated("xxxxxxxx", 1000))], /longer than 1 MB/);
  assertRefused(["report", file("rows.gz", repeated("1,5\n0,4\n", 1000))], /40 million scores/);
  const entries = unzipSync(readFileSync(`${FOLDER}/sheets.xlsx`));
  const withSheet = (xml) => file("book", zipSync({ ...entries, "xl/worksheets/sheet1.xml": strToU8(xml) }));
  assertRefused(["report", withSheet(`<a>${" ".repeat(50e6)}</a>`)], /expands to more than/);
  assertRefused(
    ["report", withSheet('<a><row r="1"><c r="XFD1"><v>1</v></c></row></a>'), "--sheet", "About"],
    /1,000 columns/,
  );
});
