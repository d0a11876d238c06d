import { readFileSync } from "node:fs";
import {
  asCsv,
  blankTest,
  expect,
  expectCounts,
  exportFor,
  FOUR_ROWS,
  manyRows,
  open,
  ROOT,
  slider,
  stateInAddress,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

const released = (name) => readFileSync(`${ROOT}/tests/fixtures/released/${name}`, "utf8");
const LESSON = released("lesson-1.json");
const counts = async (page) =>
  Promise.all(["tp", "fn", "fp", "tn"].map(async (cell) => Number(await value(page, cell).textContent())));
const total = async (page) => (await counts(page)).reduce((sum, count) => sum + count);
const picture = (chart) => chart.evaluate((box) => box.lastElementChild.toDataURL());

blankTest(
  "the slider moves the boundary, the matrix and the ROC point, and points can be added",
  async ({ page, host }) => {
    await page.goto(`${host.url}#v=1&page=boundaries`);
    const [plane, roc] = [/^Decision boundary/, /^ROC curve/].map((name) => page.getByRole("img", { name }));
    await expect(plane).toBeVisible();
    await page.getByLabel("Learner", { exact: true }).selectOption("polynomial");
    await expect(value(page, "aucs")).toContainText("logistic");
    const screen = async () => [await picture(plane), await picture(roc), `${await counts(page)}`];
    const before = await screen();
    await type(thresholdField(page), "0.9");
    for (const [at, after] of (await screen()).entries()) expect(after === before[at]).toBe(false);

    await page.getByLabel(/^Add /).first().check();
    await plane.click();
    await expect.poll(() => total(page)).toBe(101);
    await page.getByLabel("Two learners").check();
    await expect(plane).toHaveCount(2);
    await expect.poll(() => stateInAddress(page)).toContain('"svm"');
    await page.reload();
    await expect(plane).toHaveCount(2);
    expect(await total(page)).toBe(101);
    for (const chart of [plane.first(), plane.last(), roc]) await expect(chart).toBeInViewport({ ratio: 1 });
  },
);

blankTest(
  "two features of one's own file get a boundary, and stay out of the link",
  async ({ page, host }) => {
    await page.goto(`${host.url}#v=1&page=boundaries`);
    await page.getByLabel("Data", { exact: true }).selectOption("own");
    await open(page, { "mine.csv": asCsv("label,width,height", manyRows(80, 2)) }, "Choose a file");
    await expect(page.getByLabel("Across")).toContainText("width");
    await expect.poll(() => total(page)).toBe(40);
    await expect.poll(() => stateInAddress(page)).toContain('"plane"');
    const state = stateInAddress(page);
    expect(Object.keys(JSON.parse(state).plane).sort()).toEqual(["learners", "pattern", "seed", "shown"]);
    expect(state).not.toMatch(/width|height|mine/);
  },
);

blankTest(
  "practice marks answers against the listed cases, names a common mistake, and has its key only for the lecturer",
  async ({ page, host }) => {
    await page.goto(`${host.url}#v=1&page=practice&seed=7`);
    const threshold = Number(/at least ([\d.]*\d)/.exec(await page.getByText(/^1\. Fill/).textContent())[1]);
    const cases = await page
      .locator(".worksheet tbody tr")
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
    const flagged = (truth) => cases.filter(([score, label]) => label === truth && score >= threshold).length;
    const [tp, fp] = [flagged("positive"), flagged("negative")];
    const answer = (name, text) => type(page.getByRole("textbox", { name, exact: true }), text);
    await answer("True positives", `${tp}`);
    await expect(value(page, "mark-tp")).toContainText("Right");
    await answer("Precision", `${tp}/${cases.filter(([, label]) => label === "positive").length}`);
    await expect(value(page, "mark-precision")).toHaveText(/No.*(recall|TPR)/);
    await answer("Precision", `${tp}/${tp + fp}`);
    await expect(value(page, "mark-precision")).toContainText("Right");

    await expect(page.locator(".key-sheet, [href*='key=']")).toHaveCount(0);
    await page.goto(`${host.url}#v=1&page=practice&seed=7&key=1`);
    await expect(page.getByRole("link", { name: "Open the student's page" })).toHaveAttribute(
      "href",
      "#v=1&page=practice&seed=7",
    );
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("row", { name: `True positives ${tp}`, exact: true })).toBeVisible();
  },
);

test("a lesson of format 1 opens as a file, and from beside the site", async ({ page, host }) => {
  await open(page, { "mine.json": LESSON.replace("What does it", "<img src=x> What does it") });
  await expect(page.locator(".question")).toContainText("<img src=x> What does it cost");
  await type(thresholdField(page), "0.9");
  await expect(page.locator(".answer")).toHaveText("Recall falls from 100.0% to 50.0%.");

  await page.route("**/course/week1.json", (route) => route.fulfill({ body: LESSON }));
  await page.goto(`${host.url}#v=1&page=lesson&from=course/week1.json&step=check`);
  await type(page.getByRole("textbox", { name: "Your answer" }), "67%");
  await expect(page.locator(".answer")).toHaveText(/Right.*2 of 3/);
});

test("a lesson of format 2 opens with its scenes, formulas and summary, and its text stays text", async ({
  page,
}) => {
  await open(page, { "mine.json": released("lesson-2.json").replace("Found =", "<img src=x> =") });
  await expect(page.locator(".teaching dfn")).toHaveText("ROC curve");
  await expect(page.locator(".formulas p").last()).toHaveText("<img src=x>=02");
  await page.getByRole("slider", { name: "Time" }).press("End");
  await expect(page.locator(".answer")).toHaveText("The AUC is 0.750.");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator(".remember li")).toHaveText("Each case is one step.");
});

test("a faulty lesson is refused with its step, and another origin is not asked", async ({ page, host }) => {
  const faults = [
    ['"check": { "number": "precision" }', '"chek": {}', /step 2 \("check"\).*no field "chek"/],
    ['"scores", "counts"', '"sweep", "area"', /step 1.*only one scene/],
    ["{start.tpr}", "{start.tqr}", /step 1 \("strict"\).*tqr/],
    ['"lesson_format": 1', '"lesson_format": 3', /newest format/],
    [/"csv": ".*?"/, `"url": "${host.url.replace("127.0.0.1", "localhost")}rows.csv"`, /on another site/],
  ];
  for (const [right, wrong, message] of faults) {
    await open(page, { "mine.json": LESSON.replace(right, wrong) });
    await expect(page.getByRole("alert")).toHaveText(message);
  }
  expect(host.requests.join()).not.toContain("rows.csv");
});

test("a link carries rows only when its maker says so, and a released one opens", async ({ page, host }) => {
  await open(page, { "mine.csv": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  await exportFor(page, "slide");
  const link = page.getByLabel("Link", { exact: true });
  await expect(link).not.toHaveValue(/rows=/);
  await page.getByLabel("Put the data in the link").check();
  await expect(page.getByText("Anyone with the link can read them")).toBeVisible();
  for (const address of [await link.inputValue(), host.url + released("link-1-rows.txt").trim()]) {
    await page.goto("about:blank");
    await page.goto(address);
    await expectCounts(page, 2, 0, 1, 1);
    await expect(page.locator(".source")).toContainText("mine.csv");
  }
});

blankTest("in a presentation, Space and Escape work wherever the focus is", async ({ page, host }) => {
  await page.goto(`${host.url}#v=1&page=lesson&lesson=threshold&step=cells&present=1`);
  await slider(page).press("Space");
  await expect(page.locator(".answer")).toContainText("6 true positives");
  await thresholdField(page).press("Escape");
  await expect(page.getByRole("link", { name: "Present" })).toBeVisible();
});

test("in an iframe of 800 pixels, every page has a way back, and the sandbox fits", async ({
  page,
  host,
}) => {
  await page.setViewportSize({ width: 800, height: 620 });
  await page.goto(`${host.url}?embed#v=1&page=learn`);
  for (const name of [/^1\. /, /^Estimation lab/, /^Sandbox/]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("img").first()).toBeVisible();
    if (name.test("Sandbox"))
      for (const chart of await page.getByRole("img").all()) await expect(chart).toBeInViewport({ ratio: 1 });
    await page.getByRole("link", { name: "All lessons" }).click();
  }
});
