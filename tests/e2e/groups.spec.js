import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import {
  button,
  expect,
  exportFor,
  open,
  openExample,
  purpose,
  quickTest,
  ROOT,
  sample,
  saved,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  unfoldAll,
  value,
} from "./site.js";

const LOANS = `${ROOT}/www/samples/loans.csv`;
const command = (...args) =>
  execFileSync(process.execPath, [`${ROOT}/bin/roc-explorer.js`, "report", ...args], {
    encoding: "utf8",
    stdio: "pipe",
  });
const groupRows = (page) => page.getByRole("region", { name: "Groups", exact: true }).locator("tbody tr");

quickTest("groups follow the slider, and the command repeats the page's report", async ({ page }) => {
  await openExample(page, "loans");
  await expect(page.locator(".source")).toContainText("where split = test");
  await expect(value(page, "groups")).toContainText(/FPR differs: .* for south/);
  await unfoldAll(page);
  await type(thresholdField(page), "0");
  await expect(groupRows(page).filter({ hasText: "south" })).toContainText(/100.0%.*100.0%/);
  await type(thresholdField(page), "0.4");
  await page.getByLabel("Reference group").selectOption("coast");
  await expect(page.getByLabel("Differences and ratios")).toContainText("Against coast");
  await exportFor(page, "decision");
  await type(page.getByRole("textbox", { name: "Requirements" }), "auc>=0.6");
  await expect(value(page, "requirements")).toContainText('Met: "auc>=0.6"');
  await purpose(page, "program");
  expect(String(await saved(page, "Groups, CSV"))).toMatch(/^"south","coast",.*"where split = test"/m);
  const { record, ...report } = JSON.parse(await saved(page, "Report, JSON"));
  const { record: _, ...repeated } = JSON.parse(command(LOANS, ...record.arguments.slice(2)));
  expect(repeated).toEqual(report);
  await button(page, "Close").click();
  await page.getByLabel("Group by").selectOption("date");
  await page.getByLabel("Period of date").selectOption("quarter");
  await expect(groupRows(page)).toHaveCount(5);
  await expect(page.getByRole("img", { name: "The rates over time." })).toBeVisible();
});

test("an engineer chooses a monthly budget on one split, and a filter that leaves nothing changes nothing", async ({
  page,
}) => {
  await button(page, "Filter").click();
  await open(page, { "loans.csv": await sample("loans") });
  await expect(value(page, "design")).toBeVisible();
  await type(page.getByLabel("Add the filter: value"), "nothing");
  await expect(page.getByRole("alert")).toContainText(/not made.*"test", "valid"/);
  await button(page, "Dismiss").click();
  await tab(page, "Threshold").click();
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("max-count");
  await type(page.getByLabel("Budget"), "20");
  await page.getByLabel("Period", { exact: true }).selectOption("date");
  await page.getByLabel("Length of the period").selectOption("month");
  await unfold(page, "Choose on some rows");
  await type(page.getByLabel("Choose there: value"), "valid");
  await expect(value(page, "answer").first()).toContainText(/Where split = valid.*held-out.*of 12 periods/);
  await expect(value(page, "equal-budget")).toContainText(
    /With \d+ predicted positives for new score and \d+ for old score, recall of old score minus new score/,
  );
  const options = ["--goal", "max-count=20", "--per", "date:month", "--choose-on", "split=valid", "--json"];
  const text = command(LOANS, ...options);
  const { point } = JSON.parse(text).models[0];
  await expect(value(page, "tp")).toHaveText(String(point.tp));

  await openExample(page, "twenty");
  await open(page, { "report.json": text });
  await expect(page.getByText("This report holds the settings for")).toBeVisible();
  await open(page, { "loans.csv": await sample("loans") });
  await expect(value(page, "tp")).toHaveText(String(point.tp));
  await open(page, { "report.json": text, "loans.csv": (await sample("loans")).replace("c1", "c2") });
  await expect(page.getByText("made from other content")).toBeVisible();

  const html = test.info().outputPath("analysis.html");
  command(LOANS, ...options, "--html", html);
  await page.goto(pathToFileURL(html).href);
  await expect(value(page, "tp")).toHaveText(String(point.tp));
});

test("several labels are listed, one opens with a click, and Back returns to all", async ({ page }) => {
  await open(page, {
    "parts.csv": "rust,dent,prob_dent,prob_rust\n1,1,.6,.9\n0,0,.3,.7\n1,0,.1,.4\n0,0,.5,.2\n",
  });
  await button(page, "There are several labels").click();
  await expect(value(page, "label-means")).toContainText("macro AUC 0.875, micro AUC 0.800");
  await expect.poll(() => page.evaluate(() => history.length)).toBeGreaterThan(2);
  const entries = await page.evaluate(() => history.length);
  await button(page, "rust").click();
  await expect(value(page, "auc")).toHaveText("0.750");
  await expect.poll(() => page.evaluate(() => history.length)).toBeGreaterThan(entries);
  await page.goBack();
  await expect(value(page, "label-means")).toBeVisible();
});
