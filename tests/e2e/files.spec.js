import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import {
  button,
  expect,
  expectCounts,
  FOUR_ROWS,
  open,
  openExample,
  quickTest,
  ROOT,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

const container = (name) => ({ [name]: readFileSync(`${ROOT}/tests/fixtures/containers/${name}`) });

test("each container opens, and its reader is fetched only then", async ({ page, host }) => {
  const readers = () => [...new Set(host.requests.flatMap((url) => /containers|parquet/.exec(url) ?? []))];
  const opens = async (files, rows) => {
    await open(page, files);
    await expect(page.locator(".source")).toContainText(`${Object.keys(files)[0]} ${rows} rows`);
    await expect(value(page, "auc").first()).toHaveText("0.750");
  };
  await opens({ "a.json": '{"y":[1,0,1,0],"s":[0.9,0.7,0.6,0.1]}' }, 4);
  expect(readers()).toEqual([]);
  await opens(container("zstd.parquet"), 4);
  expect(readers()).toEqual(["parquet"]);
  await opens({ "a.gz": gzipSync(FOUR_ROWS) }, 4);
  await opens({ "joined.gz": Buffer.concat([gzipSync(FOUR_ROWS), gzipSync(FOUR_ROWS)]) }, 8);
  await opens({ "a.zip": Buffer.from(zipSync({ "a.csv": Buffer.from(FOUR_ROWS) })) }, 4);
  await opens(container("sheets.xlsx"), 4);
  await page.getByLabel("Sheet of sheets.xlsx").selectOption("Pilot");
  await expect(value(page, "auc")).toHaveText("1.000");
});

quickTest("files of NumPy, R and SPSS open, and a refused one leaves the analysis open", async ({ page }) => {
  const arrays = (name) => ({ [name]: readFileSync(`${ROOT}/tests/fixtures/arrays/${name}`) });
  for (const name of ["extras.npz", "gzip.rds", "xz.rda", "zlib.zsav"]) {
    await open(page, arrays(name));
    await expect(page.locator(".source")).toContainText(name);
    await expect(value(page, "auc")).toHaveText(/^0\.81[23]$/);
  }
  await open(page, arrays("pickled.npy"));
  await expect(page.getByRole("alert")).toContainText("pickled Python objects");
  await open(page, { "broken.xlsx": Buffer.from("PK\x03\x04 and no more") });
  await expect(page.getByRole("alert")).toContainText("cannot be read, because it ends too early. It may be");
  await expect(page.locator(".source")).toContainText("zlib.zsav");
});

quickTest("an ambiguous file gets one question", async ({ page }) => {
  await open(page, { "f.csv": "smoker,sick,s\n1,1,.9\n1,0,.7\n0,1,.6\n0,0,.1" });
  await expect(page.getByRole("alert")).toContainText("Which column holds the true class?");
  await expect(page.getByLabel("Role of s", { exact: true })).toHaveValue("score");
  await button(page, "sick is the label").click();
  await expect(value(page, "auc")).toHaveText(["0.500", "0.750"]);
});

quickTest("the reading shows rows, ranges and what was left out", async ({ page }) => {
  await open(page, { "f.csv": `${FOUR_ROWS}NA,0.5,0.5\n1,,0.4\n` });
  await button(page, "How it was read").click();
  const reading = page.getByRole("region", { name: "How it was read" });
  await expect(reading.getByRole("row", { name: /0.1 to 0.9/ })).toContainText(
    "4 rows: 2 positive (label = 1), 2 negative",
  );
  await expect(page.getByLabel("Rows left out").getByRole("listitem")).toHaveText([
    /1 with no label \(line 6\)/,
    /1 with no score in "a" \(line 7\)/,
  ]);
});

quickTest("of 30 columns the best few are drawn, and others can be ticked", async ({ page }) => {
  const columns = Array.from({ length: 30 }, (_, at) => at);
  const rows = Array.from({ length: 80 }, (_, row) => [
    row % 2,
    ...columns.map((at) => row + 0.5 + (row % 2) * 2 * at),
  ]);
  await open(page, { "wide.csv": [["label", ...columns.map((at) => `m${at}`)], ...rows].join("\n") });
  await expect(value(page, "auc")).toHaveCount(30);
  const drawn = page.locator(".models li:has(:checked) .name");
  await expect(drawn).toHaveText(["m26", "m27", "m28", "m29"]);
  const top = async (name) => (await page.getByLabel(`Draw ${name}`, { exact: true }).boundingBox()).y;
  expect(await top("m29")).toBeLessThan(await top("m3"));
  await page.getByLabel("Draw m3", { exact: true }).check();
  await expect(page.getByRole("img", { name: /^ROC curve/ })).toHaveAccessibleName(/m3: AUC/);
});

quickTest("files are added, and models renamed, hidden and removed", async ({ page }) => {
  await open(page, { "old.csv": "y,s\n1,.1\n0,.7\n1,.6\n0,.9" });
  await button(page, "Reverse it").click();
  await expect(value(page, "auc")).toHaveText("1.000");
  await type(thresholdField(page), "0.8");
  await open(page, { "new.csv": "y,s\n1,.9\n0,.7\n1,.6\n0,.1" }, "Add files");
  await expect(page.locator(".models li")).toHaveText([/^oldAUC 1.000/, /^newAUC 0.750/]);
  await expectCounts(page, 2, 0, 1, 1);
  await button(page, "How it was read").click();
  await type(page.getByLabel("Name of new"), "forest");
  await page.getByLabel("Show old").uncheck();
  await expect(page.getByRole("img", { name: /^ROC curve/ })).toHaveAccessibleName(
    /^ROC curve. forest: AUC 0.750, [^:]*The/,
  );
  await button(page, "Remove old").click();
  await expect(page.locator(".models li")).toHaveText([/^forestAUC 0.750/]);
});

quickTest("markup in a file name, a column name or a label is shown as text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await open(page, { [`${markup}.csv`]: `y,${markup}\n<b>a,.9\n<i>b,.2\n<i>b,.3` });
  await expect(page.locator(".models .name")).toHaveText([markup]);
  await button(page, "How it was read").click();
  await expect(page.locator(".source")).toContainText(`${markup}.csv 3 rows: 1 <b>a, 2 <i>b`);
  await expect(page.locator("img, i")).toHaveCount(0);
});

test("a long read shows progress, and Cancel keeps the analysis", async ({ page }) => {
  const packed = gzipSync(`label,score\n${`${"0".repeat(500)}1,0.5\n`.repeat(20_000)}`);
  await open(page, { "long.gz": Buffer.concat(Array(250).fill(packed)) });
  await expect(page.getByRole("progressbar", { name: "Reading long.gz" })).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(value(page, "auc")).toHaveText(["0.737", "0.781"]);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a goal stays in force on another sheet, and its threshold returns with its own sheet", async ({
  page,
}) => {
  await page.getByLabel("Open files").setInputFiles(`${ROOT}/tests/fixtures/containers/sheets.xlsx`);
  const [sheet, field] = [page.getByLabel("Sheet of sheets.xlsx"), thresholdField(page)];
  const first = await sheet.inputValue();
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("min-tpr");
  const [threshold, rows] = [await field.inputValue(), await page.locator(".source").textContent()];
  await sheet.selectOption("Pilot");
  await expect(page.locator(".source")).not.toHaveText(rows);
  await expect(page.getByLabel("Goal")).toHaveValue("min-tpr");
  await sheet.selectOption(first);
  await expect(page.locator(".source")).toHaveText(rows);
  await expect(field).toHaveValue(threshold);
});

test("a class keeps its threshold through the browser's Back", async ({ page }) => {
  await openExample(page, "digits");
  const openClass = () => button(page, "3 against the rest").click();
  await openClass();
  await type(thresholdField(page), "0.3");
  await page.goBack();
  await expect(thresholdField(page)).toBeHidden();
  await openClass();
  await expect(thresholdField(page)).toHaveValue("0.3");
});
