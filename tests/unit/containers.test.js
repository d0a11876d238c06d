import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importReader } from "../../www/io/formats.ts";
import { loadSources } from "../../www/io/load.ts";
import { sourceOf } from "../../www/io/source.ts";
import { core } from "./core.js";

const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url));

/** Loads a file, and returns what its reader has last told the core. */
async function told(bytes, sheet) {
  const seen = {};
  class Spy extends core.Loader {
    begin(info) {
      Object.assign(seen, { fields: info.fields, cells: {} });
      super.begin(info);
    }
    push_field(index, numbers, texts, ...rest) {
      const words = texts.split("\0");
      seen.cells[seen.fields[index].name] = Array.from(numbers, (cell) =>
        Number.isNaN(cell) ? words.shift() : cell,
      );
      super.push_field(index, numbers, texts, ...rest);
    }
    remark(remarks) {
      Object.assign(seen, remarks);
      super.remark(remarks);
    }
  }
  const source = { ...sourceOf(new File([bytes], "scores")), sheet };
  const [workbook] = await loadSources(new Spy(), [source], { fetchReader: importReader });
  const warning = (wanted) => seen.warnings.find(({ code }) => code === wanted)?.message;
  return { ...seen, warning, sheet: workbook?.sheet };
}

test.each([
  ["container-kinds/rivals.xlsx", "test", ["test", "train"]],
  ["container-kinds/sorted.xlsx", "Main", ["Main", "Pilot"]],
  ["container-kinds/one-of-many.xlsx", "Cases", []],
  ["container-kinds/summary-first.xlsx", "Cases", []],
  ["container-kinds/only-labels.xlsx", "Labels", []],
  ["container-kinds/only-scores.xlsx", "Scores", []],
  ["arrays/splits.npz", "y_test+p_test", ["y_test+p_test", "y_train+p_train"]],
  ["arrays/splits.RData", "train", ["train", "test"]],
  ["arrays/classes.npz", "y_true+proba", []],
])(
  "%s is read from %s, and the sheets that would each give a result are listed",
  async (path, sheet, rivals) => {
    const guessed = await told(fixture(path));
    expect([guessed.sheet, guessed.rival_sheets]).toEqual([sheet, rivals]);
    expect(guessed.warning("sheet_guessed")).toContain(`from "${sheet}"`);
    const asked = await told(fixture(path), sheet);
    expect([asked.rival_sheets, asked.warning("sheet_guessed")]).toEqual([[], undefined]);
  },
);

test.each(["xlsx", "xls", "ods"])(
  "hidden rows of an .%s sheet are counted, and empty sheets are not",
  async (end) => {
    const { warnings } = await told(fixture(`container-kinds/hidden.${end}`));
    expect(warnings).toEqual([
      { code: "hidden_rows", message: expect.stringMatching(/2 hidden .* from row 3 /) },
    ]);
    expect((await told(fixture(`container-kinds/merged.${end}`))).warnings).toEqual([]);
  },
);

test("R's types become the cells that a person would see", async () => {
  const { cells } = await told(fixture("arrays/tibble.rds"));
  expect(Object.entries(cells).map(([name, column]) => [name, column[1], column[8]])).toEqual([
    ["id", "1152921504606846977", "1152921504606846984"],
    ["row", 2, 9],
    ["label", "false", "true"],
    ["prob", 0.7, ""],
    ["day", "2026-01-05", ""],
    ["at", "2026-01-05 09:33:00", "2026-01-05 09:36:00"],
    ["waited", "3 mins", "6 mins"],
    ["site", "Zürich", "Genève"],
  ]);
  expect((await told(fixture("arrays/compact.rds"))).cells).toEqual({
    label: ["0", "0", "1", "0", "1", "0", "1", "1"],
    prob: [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9],
    rank: [1, 2, 3, 4, 5, 6, 7, 8],
  });
});

test("SPSS's strings take their labels, and its dates and NumPy's are dates", async () => {
  const { cells, fields } = await told(fixture("arrays/compressed.sav"));
  expect([cells.site[0], cells.site[4], cells.site[8], cells.seen[0]]).toEqual([
    "Zürich",
    "Genève",
    "",
    "2026-01-05",
  ]);
  expect(fields.map(({ levels }) => levels)).toEqual([["yes", "no"], [], [], []]);
  expect((await told(fixture("arrays/records.npy"))).cells.day[7]).toBe("2026-01-05");
});

const PLAIN_DAMAGE =
  /^This [\w ]+ cannot be read(, because (it ends too early|its checksum does not match))?\.$/;
const ARRAYS =
  "records.npy extras.npz plain.rda gzip.rds bzip2.rds xz.rds plain.sav compressed.sav zlib.zsav";
const CUT = [
  ...ARRAYS.split(" ").map((name) => `arrays/${name}`),
  "containers/sheets.xlsx",
  "containers/zstd.parquet",
];

test.each(CUT)("%s is refused in plain words wherever it is cut", async (path) => {
  const bytes = fixture(path);
  for (const share of [0.1, 0.3, 0.5, 0.7, 0.9, 0.97]) {
    const refusal = await told(bytes.subarray(0, share * bytes.length)).catch((thrown) => thrown);
    expect(refusal.message, `${share}`).toMatch(PLAIN_DAMAGE);
    expect(refusal.message, `${share}`).toMatch(/ends too early/);
  }
});

test.each([
  ["gzip", gzipSync(fixture("arrays/plain.rds")), -6],
  ["bzip2", fixture("arrays/bzip2.rds"), 11],
  ["xz", fixture("arrays/xz.rds"), -25],
  ["zip", fixture("arrays/splits.npz"), 200],
])("the checksum of %s is verified", async (_, bytes, offset) => {
  bytes[(offset + bytes.length) % bytes.length] ^= 1;
  await expect(told(bytes)).rejects.toMatchObject({ message: expect.stringMatching(PLAIN_DAMAGE) });
});
