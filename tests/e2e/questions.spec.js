// A question shows the rows that it is about, and each of its answers leads to a result.
import { readFileSync } from "node:fs";
import {
  asCsv,
  button,
  expect,
  linkOf,
  manyRows,
  open,
  openExample,
  quickTest,
  ROOT,
  test,
  type,
  value,
} from "./site.js";

const fixture = (name) => readFileSync(`${ROOT}/tests/fixtures/${name}`);
const reading = (page) => page.getByRole("region", { name: "How it was read" });
const reversed = asCsv(
  "label,distance",
  manyRows(60, 2).map(([label, score]) => [label, 2 - score]),
);

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a model below chance is a question for a new file, but not for a change or a link", async ({
  page,
}) => {
  await open(page, { "pairs.csv": reversed });
  await expect(page.getByRole("alert")).toContainText("worse than chance");
  await expect(reading(page).locator("mark")).toHaveText(["distance"]);
  await expect(value(page, "auc").first()).toHaveText("0.737");
  await button(page, "Lower scores mean 1").click();
  await expect(value(page, "auc")).toHaveText([/^0\.9/]);
  await page.getByLabel("Positive class").selectOption("0");
  await expect(value(page, "auc")).toHaveText([/^0\.0/]);
  await page.goto(await linkOf(page));
  await page.reload();
  await open(page, { "pairs.csv": reversed });
  await expect(value(page, "auc")).toHaveText([/^0\.0/]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

quickTest(
  "each role has its reason, the threshold has its origin, and the label can be a condition",
  async ({ page }) => {
    await open(page, { "f.csv": "rating,label,score\n5,1,.9\n2,0,.7\n4,0,.6\n1,1,.1" });
    await expect(page.locator(".rule")).toContainText("the default for scores from 0 to 1");
    await button(page, "How it was read").click();
    await expect(reading(page).locator("tfoot")).toContainText(
      "It is a feature beside a model's probabilities.",
    );
    await type(page.getByLabel("The label's condition"), "rating>=4");
    await expect(value(page, "auc")).toHaveText(["0.750"]);
    await type(page.getByLabel("The label's condition"), "");
    await expect(value(page, "auc")).toHaveText(["0.500"]);
  },
);

const SOLUTION = { "solution.csv": "id,target,Usage\na,1,Public\nb,0,Private\nc,1,Private\nd,0,Public" };
const SUBMISSION = { "submission.csv": "id,target\nd,.1\nc,.6\nb,.7\na,.9" };
const PATIENTS = { "patients.csv": "id,age,label\na,50,1\nb,40,0\nc,60,1\nd,30,0" };
const RISKS = { "risks.csv": "id,risk\nd,.1\nc,.6\nb,.7\na,.9" };

quickTest("labels and scores that come one after the other end as if given together", async ({ page }) => {
  for (const [first, second] of [
    [SOLUTION, SUBMISSION],
    [SUBMISSION, SOLUTION],
    [PATIENTS, RISKS],
    [RISKS, PATIENTS],
  ]) {
    await openExample(page, "twenty");
    await open(page, first);
    await expect(page.locator(".source, .reading").filter({ hasText: Object.keys(first)[0] })).toBeVisible();
    await open(page, second);
    await expect(value(page, "auc")).toHaveText(["0.750"]);
  }
});

quickTest("labels and scores that are pasted one after the other join", async ({ page }) => {
  await paste(page, "id,label\na,1\nb,0\nc,1\nd,0");
  await expect(page.getByRole("alert")).toContainText("no column of scores");
  await paste(page, Object.values(RISKS)[0]);
  await expect(value(page, "auc")).toHaveText(["0.750"]);
});

test("an analysis from the first rules of reading opens with its models and thresholds", async ({ page }) => {
  const { models } = JSON.parse(fixture("released/report-1-features.json"));
  await open(page, {
    "report.json": fixture("released/report-1-features.json"),
    "clinic.csv": fixture("released/clinic.csv"),
  });
  await expect(value(page, "auc")).toHaveText(models.map(({ auc }) => auc.toFixed(3)));
  await expect(value(page, "tp")).toHaveText(String(models[0].point.tp));
});

test("a link says so if its models are now read as one", async ({ page, host }) => {
  const models = ["f.csv:logit_a", "f.csv:logit_b"];
  const view = {
    models: models.map((key, style) => ({ name: key.slice(6), style, threshold: { typed: "1" } })),
  };
  const state = { example: null, files: ["f.csv"], models, sheets: {}, choices: {}, view, layout: {} };
  await page.goto(
    `${host.url}#v=1&page=explore&state=${Buffer.from(JSON.stringify(state)).toString("base64url")}`,
  );
  await open(page, { "f.csv": "label,logit_a,logit_b\nb,0,2\na,0,1.5\nb,1,2\na,1,-1" });
  await expect(page.getByRole("status").filter({ hasText: "earlier ROC Explorer" })).toContainText("logit_b");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
