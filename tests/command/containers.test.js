import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { assertRefused, file, ROOT, report, run } from "./command.js";

const FOLDER = `${ROOT}/tests/fixtures/containers`;
const KINDS = `${ROOT}/tests/fixtures/container-kinds`;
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
  assert.match(JSON.stringify(report(`${FOLDER}/sheets.xlsx`).warnings), /at row 9\./);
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
    [
      "report",
      withSheet('<a><sheetData><row r="1"><c r="XFD1"><v>1</v></c></row></sheetData></a>'),
      "--sheet",
      "About",
    ],
    /10,000 columns/,
  );
});

const aucs = ({ models }) => models.map(({ name, auc }) => [name, auc]);
const zipped = (name, entries) => file(name, zipSync(entries, { level: 0 }));

test("every gzip member's checksum is verified", () => {
  const packed = gzipSync(ROWS);
  for (const at of [packed.length - 6, 2 * packed.length - 6]) {
    const both = Buffer.concat([packed, packed]);
    both[at] ^= 1;
    assertRefused(["report", file("sums", both)], /checksum.*damaged/);
  }
});

test("Parquet numbers mean what the same table's CSV would say", () => {
  const { models } = report(`${KINDS}/types.parquet`, "--threshold", "0.7");
  assert.deepEqual(
    models.map(({ name, auc, point }) => [name, auc, point.fp]),
    ["single", "half", "exact", "inner.forest", "inner.deep.net", "list[1]", "votes[1]"].map((name) => [
      name,
      0.75,
      name === "votes[1]" ? 2 : 1,
    ]),
  );
});

test("two Parquet columns of one name stay two", () => {
  assert.deepEqual(aucs(report(`${KINDS}/twice-named.parquet`)), [
    ["score", 13 / 16],
    ["score (2)", 1],
  ]);
});

test("64-bit ids in Parquet stay exact", () => {
  const rows = [3, 2, 1, 0].map((at) => `${2n ** 60n + BigInt(at)},${at % 2 ? 0.2 : 0.8}\n`);
  const more = file("more.csv", `id,other\n${rows.join("")}`);
  assert.deepEqual(aucs(report(`${KINDS}/types.parquet`, more)).at(-1), ["other", 1]);
});

test("a Parquet page's checksum is verified, and an encrypted file is named", () => {
  const bytes = readFileSync(`${FOLDER}/lz4.parquet`);
  bytes[bytes.indexOf("# d")] ^= 1;
  assertRefused(["report", file("page", bytes)], /checksum.*damaged/);
  assertRefused(["report", file("locked", "PARE\x20\0\0\0")], /is encrypted/);
  assert.equal(report(file("gene", ROWS.replace("label,score", "PAR1_status,score"))).models[0].auc, 0.75);
});

for (const suffix of ["xlsx", "xls", "ods"]) {
  test(`an .${suffix} sheet may have merged cells, times and totals`, () => {
    const read = report(`${KINDS}/merged.${suffix}`);
    assert.deepEqual(aucs(read), [
      ["old", 0.75],
      ["forest new", 1],
      ["risk", 0.75],
      ["linear new", 0],
    ]);
    assert.ok(read.warnings.some(({ message }) => /totals.*row 8/.test(message)));
  });

  test(`an .${suffix} sheet of formulas that were never calculated is refused`, () => {
    assertRefused(["report", `${KINDS}/formulas.${suffix}`], /cell B3: .*never calculated/);
  });
}

test("the sheet of cases is found after a summary, and class numbers may be its lower header", () => {
  assert.deepEqual(aucs(report(`${KINDS}/summary-first.xlsx`)), [["forest 1", 0.75]]);
});

test("a workbook with a password is named, and a changed one is damaged", () => {
  assertRefused(["report", `${KINDS}/password.xlsx`], /protected by a password/);
  const stored = Buffer.from(zipSync(unzipSync(readFileSync(`${FOLDER}/sheets.xlsx`)), { level: 0 }));
  stored.write("1.975", stored.indexOf("1.875"));
  assertRefused(["report", file("changed", stored)], /checksum.*damaged/);
});

test("a cell far from the table is not followed by a dense range", () => {
  const xlsx = unzipSync(readFileSync(`${KINDS}/merged.xlsx`));
  const ods = unzipSync(readFileSync(`${KINDS}/merged.ods`));
  const insert = (entries, part, end, xml) =>
    zipped("far", { ...entries, [part]: strToU8(`${Buffer.from(entries[part])}`.replace(end, xml + end)) });
  const row = '<row r="1000000"><c r="BXX1000000" t="str"><v>end</v></c></row>';
  assert.equal(report(insert(xlsx, "xl/worksheets/sheet1.xml", "</sheetData>", row)).models[0].auc, 0.75);
  const repeated = `<table:table-row table:number-rows-repeated="90000">
    <table:table-cell table:number-columns-repeated="900" office:value-type="float" office:value="1"/></table:table-row>`;
  assertRefused(["report", insert(ods, "content.xml", "</table:table>", repeated)], /20 million cells/);
});

test("a zip archive may hold one data file", () => {
  const rows = strToU8(ROWS);
  const one = zipped("one", { out: { "a.csv": rows, ".DS_Store": rows }, __MACOSX: { "._a.csv": rows } });
  assert.equal(report(one).models[0].auc, 0.75);
  const changed = readFileSync(one, "latin1").replace("1,.9", "1,.8");
  assertRefused(["report", file("changed", Buffer.from(changed, "latin1"))], /checksum.*damaged/);
  assertRefused(["report", zipped("two", { "a.csv": rows, "b.csv": rows })], /holds 2 files.*Extract/);
  assertRefused(["report", zipped("none", {})], /no data file/);
  assertRefused(["report", zipped("word", { "word/document.xml": rows })], /Word/);
});

test("- is standard input, in any format, and the record holds its hash", () => {
  const members = Buffer.concat([gzipSync(ROWS), gzipSync(ROWS)]);
  const fixtures = ["zstd.parquet", "sheets.xlsx"].map((name) => readFileSync(`${FOLDER}/${name}`));
  for (const input of [ROWS, members, ...fixtures]) {
    const { stdout, stderr } = run(["report", "-", "--json"], undefined, input);
    assert.ok(stdout.includes(createHash("sha256").update(input).digest("hex")), stderr);
    assert.equal(JSON.parse(stdout).models[0].auc, 0.75);
  }
  assertRefused(["report", "-", "-"], /only once/);
});

test("a small gzip file that expands without end is refused early", () => {
  const member = gzipSync(`1,0.5,${"x".repeat(50_000)}\n`.repeat(200));
  const packed = Buffer.concat([gzipSync("label,score,note\n"), ...Array(400).fill(member)]);
  assertRefused(
    ["report", file("endless.csv.gz", packed)],
    /endless.csv.gz.*250 MB plus 100 times its compressed size/,
  );
});
