// Each of the three people that the product is for leaves with what they came for.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { file, run, scratch } from "../command/command.js";
import {
  asCsv,
  button,
  expect,
  exportFor,
  manyRows,
  open,
  purpose,
  quickTest,
  sample,
  saved,
  slider,
  tab,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

test("a lecturer leaves with a lesson link, a slide figure and the lessons in one file", async ({
  page,
  context,
}, info) => {
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: /threshold and confusion matrix/ }).click();
  await page.getByLabel("Step 5").click();
  await expect(page.locator(".question")).toContainText("trades one error");
  await type(thresholdField(page), "0.75");
  await button(page, "Export").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const png = await saved(page, "Save PNG, 300 dpi");
  const density = png.readUInt32BE(png.indexOf("pHYs") + 4);
  expect([png.readUInt32BE(16), Math.round(density * 0.0254)]).toEqual([3300, 300]);
  writeFileSync(info.outputPath("lessons.html"), await saved(page, "Save as one HTML file"));

  await page.goto("about:blank");
  await page.goto(link);
  await expect(slider(page)).toHaveAttribute("aria-valuetext", /4 of 8 sick and 1 of 12 healthy/);

  await context.setOffline(true);
  await page.goto(pathToFileURL(info.outputPath("lessons.html")).href);
  await expect(slider(page)).toHaveAttribute("aria-valuetext", /4 of 8 sick and 1 of 12 healthy/);
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: /How good is the estimate/ }).click();
  await button(page, "Holdout").click();
  await expect(page.locator(".answer")).toContainText("92.8%");
});

test("an engineer leaves with an assured threshold, and a record that the command repeats", async ({
  page,
}) => {
  const rows = manyRows(50_000, 100);
  const text = asCsv("label,new,old", rows);
  await open(page, { "payments.csv": text });
  await expect(page.locator(".source")).toContainText("500 positive");
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("min-tpr");
  await page.getByLabel("for new cases too").check();
  await expect(value(page, "answer").first()).toHaveText(
    /^Use 0\.\d+: it keeps TPR at least 90% with 95% confidence.*at FPR/,
  );
  await tab(page, "Validate").click();
  await button(page, "Validate it").click();
  await expect(value(page, "validation")).toContainText("met the goal in");
  await exportFor(page, "program");
  const { record, ...report } = JSON.parse(await saved(page, "Report, JSON"));

  // P(Binomial(500, 0.1) >= k) falls below 0.95 after k = 39.
  const positives = rows.filter(([label]) => label).map(([, score]) => score);
  expect(report.models[0].point.threshold).toBe(positives.toSorted((a, b) => a - b)[38]);
  expect(record.files[0].sha256).toBe(createHash("sha256").update(text).digest("hex"));
  const again = JSON.parse(run(record.arguments.with(1, file("payments.csv", text))).stdout);
  expect(again).toEqual({ ...report, record: again.record });
});

quickTest(
  "with a goal and a bootstrap, the page's report equals that of the command it names",
  async ({ page }) => {
    const text = await sample("classifiers");
    await open(page, { "two.csv": text });
    await expect(page.locator(".source")).toContainText("two.csv");
    await tab(page, "Compare").click();
    await expect(value(page, "where")).toContainText("These data");
    await tab(page, "Threshold").click();
    await button(page, "Choose a threshold").click();
    await page.getByLabel("Goal").selectOption("f1");
    await exportFor(page, "program");
    const { record, ...report } = JSON.parse(await saved(page, "Report, JSON"));
    expect(report.models.map(({ bootstrap }) => bootstrap.threshold_ci.length)).toEqual([2, 2]);
    const again = JSON.parse(run(record.arguments.with(1, file("two.csv", text))).stdout);
    expect(again).toEqual({ ...report, record: again.record });
  },
);

quickTest("renaming a model keeps a finished bootstrap", async ({ page }) => {
  await open(page, { "many.csv": asCsv("label,new,old", manyRows(40_000, 4)) });
  await expect(page.locator(".source")).toContainText("many.csv");
  await tab(page, "Compare").click();
  await button(page, "Find where each is better").click();
  await expect(value(page, "where")).toContainText("new");
  await button(page, "How it was read").click();
  await type(page.getByLabel("Name of new"), "renamed");
  await expect(value(page, "where")).toContainText("renamed");
});

function workbook(rows) {
  const cell = (value) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const link = (type, target) =>
    `<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="Patients" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": link("worksheet", "one.xml"),
    "xl/one.xml": `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

quickTest("a clinician leaves with a figure, a table and a paragraph", async ({ page }) => {
  const patients = Array.from({ length: 113 }, (_, at) => {
    const isPoor = at % 3 === 0;
    return [`P${at}`, isPoor ? "Poor" : "Good", at === 5 ? "" : (((at * 37) % 50) + (isPoor ? 15 : 0)) / 100];
  });
  const bytes = workbook([["patient", "outcome", "marker"], ...patients]);
  const flagged = (outcome) => patients.filter((row) => row[1] === outcome && row[2] >= 0.3).length;
  const [tp, fp] = [flagged("Poor"), flagged("Good")];
  await open(page, { "study.xlsx": bytes });
  await expect(page.locator(".source")).toContainText("38 Poor");
  await type(thresholdField(page), "0.3");
  await exportFor(page, "paper");
  await page.getByLabel("The threshold was fixed beforehand").check();
  await page.getByRole("checkbox", { name: "Clinical terms" }).check();
  await expect(page.getByRole("textbox", { name: "Methods and Results" })).toHaveValue(
    new RegExp(
      `excluded 1 case.*prespecified.*DeLong[^]*112 cases.*\\(${tp}/38; 95% CI.*\\(${74 - fp}/74; 95% CI`,
    ),
  );
  const figure = String(await saved(page, "Save SVG"));
  await purpose(page, "program");
  const table = String(await saved(page, "Metrics, CSV"));
  expect(table).toContain(`,0.3,${tp},${38 - tp},${fp},${74 - fp},`);

  const out = `${scratch}/paper`;
  run([
    "report",
    file("study.xlsx", bytes),
    "--threshold",
    "0.3",
    "--prespecified",
    "--terms",
    "clinical",
    "--figures",
    out,
    "--tables",
    out,
  ]);
  expect([figure, table]).toEqual(
    ["roc.svg", "metrics.csv"].map((name) => readFileSync(`${out}/${name}`, "utf8")),
  );
});
