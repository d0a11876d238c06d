// Nothing on the page may answer older settings, or report what was not done.
import {
  asCsv,
  blankTest,
  button,
  expect,
  expectCounts,
  exportFor,
  FOUR_ROWS,
  manyRows,
  open,
  openExample,
  purpose,
  quickTest,
  sample,
  saved,
  slider,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  unfoldAll,
  value,
} from "./site.js";

/** While `window.held` is a list, messages to workers wait in it. */
function letWorkersBeHeld() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) {
    if (window.held) window.held.push(() => post.apply(this, message));
    else post.apply(this, message);
  };
}

/** Returns each readable line with a number in it. */
function linesWithNumbers() {
  const isBlurred = (element) => getComputedStyle(element).filter !== "none";
  const parts = [...document.querySelectorAll(".view")].filter((part) => !isBlurred(part));
  // biome-ignore lint/performance/useDomNodeTextContent: only text that is shown counts
  return parts.flatMap((part) => part.innerText.split("\n")).filter((line) => /\d/.test(line));
}

const typed = (label, text) => (page) => type(page.getByLabel(label, { exact: true }), text);
const picked = (label, option) => (page) => page.getByLabel(label, { exact: true }).selectOption(option);
const ticked = (label) => (page) => page.getByLabel(label).click();

const inThreshold = (change) => async (page) => {
  await button(page, /(Set a|Change the) goal/).click();
  await change(page);
  await tab(page, "Validate").click();
  await unfoldAll(page);
};

const CHANGES = {
  Compare: [
    typed("Threshold value", "0.2"),
    picked("Hold the models at", "fpr"),
    picked("Baseline", "c"),
    picked("Measure", "f1"),
    typed("Threshold value", "0.4"),
    typed("Highest FPR", "0.5"),
    ticked("log axis"),
    async (page) => {
      await unfold(page, "Options");
      await typed("Level of the intervals", "80")(page);
      await page.keyboard.press("Escape");
    },
    typed("Resamples", "60"),
    typed("Seed", "9"),
    picked("The models' cases", "false"),
    picked("Meaning of a", "lower"),
    picked("Class that counts as positive", "0"),
  ],
  Validate: [
    inThreshold(picked("Goal", "min-precision")),
    inThreshold(typed("Bound", "70")),
    inThreshold(ticked("assumed prevalence")),
    picked("Model", "1"),
    picked("Method", "subsample"),
    typed("Training share", "50"),
    typed("Repeats", "30"),
    typed("Seed", "4"),
  ],
  Rows: [
    typed("Threshold value", "0.7"),
    picked("Model", "2"),
    (page) => button(page, "List the false positives").click(),
    picked("Meaning of c", "lower"),
  ],
};

for (const [view, changes] of Object.entries(CHANGES)) {
  test(`while the worker is delayed, ${view} shows no number for earlier settings`, async ({ page }) => {
    await page.evaluate(letWorkersBeHeld);
    const rows = manyRows(300, 3).map(([label, a, b], at) => [label, a, b, a * b + (at % 7) / 9]);
    await open(page, { "three.csv": asCsv("label,a,b,c", rows) });
    await expect(value(page, "auc")).toHaveCount(3);
    await button(page, "How it was read").click();
    await tab(page, view).click();
    await expect(page.locator(".view .summary, .view td").first()).toBeVisible();
    await unfoldAll(page);
    const settled = async () => {
      await expect(page.locator('[aria-busy="true"], progress, .outdated')).toHaveCount(0);
      await page.waitForTimeout(150);
      await expect(page.locator('[aria-busy="true"], progress, .outdated')).toHaveCount(0);
      return page.evaluate(linesWithNumbers);
    };
    let before = await settled();
    for (const [at, change] of changes.entries()) {
      await page.evaluate(() => Object.assign(window, { held: [] }) && 0);
      await change(page);
      await page.waitForTimeout(200);
      const during = await page.evaluate(linesWithNumbers);
      await page.evaluate(() => {
        const { held } = window;
        window.held = undefined;
        for (const send of held) send();
      });
      const after = await settled();
      expect(after, `change ${at} changes a number`).not.toEqual(before);
      expect(
        during.filter((line) => before.includes(line) && !after.includes(line)),
        `change ${at}`,
      ).toEqual([]);
      before = after;
    }
  });
}

quickTest(
  "a prespecified threshold is remembered, reported for its model alone, and moved by nothing",
  async ({ page }) => {
    const paragraph = page.getByRole("textbox", { name: "Methods and Results" });
    await open(page, { "mine.csv": FOUR_ROWS });
    await expectCounts(page, 2, 0, 1, 1);
    await type(thresholdField(page), "0.8");
    await exportFor(page, "paper");
    await page.getByLabel("The threshold of a was fixed").check();
    await button(page, "Close").click();
    await slider(page).press("Home");
    await button(page, "Choose a threshold").click();
    await page.getByLabel("Goal").selectOption("f1");
    await expectCounts(page, 1, 1, 0, 2);
    await exportFor(page, "paper");
    await expect(page.getByLabel("The threshold of a was fixed")).toBeChecked();
    await expect(paragraph).toHaveValue(
      /For a, the threshold was prespecified. For b, the threshold was chosen/,
    );
    await purpose(page, "program");
    await expect(value(page, "command")).toContainText("--pin a=0.8 --goal f1");
  },
);

quickTest("an assumed prevalence is named in each panel whose numbers it changes", async ({ page }) => {
  await button(page, "Choose a threshold").click();
  await page.getByLabel("assumed prevalence").check();
  await button(page, "All metrics").click();
  await expect(page.locator(".counts")).toContainText("assume 10%");
  await unfold(page, "Weighted accuracy");
  await expect(page.locator(".equation").last()).toContainText("at 10% prevalence");
  await button(page, "All thresholds").click();
  await expect(page.locator(".view")).toContainText("assume 10%");
});

quickTest("a refused role and refused text do not stay as if taken", async ({ page }) => {
  await open(page, { "mine.csv": "label,score\n1,0.9\n0,0.7\n1,0.6\n0,0.1\n" });
  await expectCounts(page, 2, 0, 1, 1);
  await button(page, "How it was read").click();
  await page.getByLabel("Role of score").selectOption("unused");
  await expect(page.getByRole("alert")).toContainText("That change was not made");
  await expect(page.getByLabel("Role of score")).toHaveValue("score");
  await page.getByLabel("Direction", { exact: true }).selectOption("lower");
  await expectCounts(page, 0, 2, 1, 1);

  await slider(page).press("End");
  const shown = await thresholdField(page).inputValue();
  await type(thresholdField(page), "high");
  await expect(thresholdField(page)).toHaveAttribute("aria-invalid", "true");
  await slider(page).press("ArrowLeft");
  await slider(page).press("End");
  await expect(thresholdField(page)).toHaveValue(shown);
});

quickTest("thousands are taken as meant, or asked about", async ({ page }) => {
  await button(page, "Choose a threshold").click();
  await page.getByLabel("Goal").selectOption("cost");
  await type(page.getByLabel("Cost of FN"), "10,000");
  await expect(page.getByLabel("Cost of FN")).toHaveValue("10000");
  await type(page.getByLabel("Cost of FN"), "1,250");
  await expect(page.getByText("Type either 1250 or 1.25.")).toBeVisible();
});

quickTest("a class opens for the model that was clicked, and is reversed alone", async ({ page }) => {
  const file = (dog) => `label,p_cat,p_dog,p_fox\ncat,.8,.1,.1\ndog,${dog}\nfox,.2,.2,.6\ncat,.5,.3,.2\n`;
  await open(page, { "good.csv": file(".1,.7,.2"), "poor.csv": file(".6,.15,.25") });
  await button(page, "dog against the rest").last().click();
  await expect(page.locator(".models .selected")).toContainText(/poor.*0.333/);
  await expect(value(page, "folded")).toContainText("poor");
  await button(page, "Reverse it").click();
  await expect(page.locator(".models .selected")).toContainText("0.667");
  await page.getByLabel("Positive class", { exact: true }).selectOption("fox");
  await expect(page.locator(".models .selected")).toContainText("1.000");
});

test("a lesson on one's own file follows its costs, and leaves the explorer's threshold alone", async ({
  page,
  host,
}) => {
  await open(page, { "mine.csv": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  await type(thresholdField(page), "0.05");
  await page.goto(`${host.url}#v=1&page=lesson&lesson=costs&step=door`);
  await button(page, "Show the answer").click();
  await expect(page.locator(".answer")).toContainText("from 54 to 63");
  await button(page, "Shop discount").click();
  await expect(page.locator(".answer")).toHaveText("Show the answer");
  await button(page, "Try it on my file").click();
  await button(page, "Secure door").click();
  await expectCounts(page, 1, 1, 0, 2);
  await expect(page.locator(".trade h2")).toContainText(/cost/i);
  await button(page, "Shop discount").click();
  await expectCounts(page, 2, 0, 1, 1);
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(thresholdField(page)).toHaveValue("0.05");
});

blankTest("after cross-validation, Back returns to the lab on the user's file", async ({ page, host }) => {
  await page.goto(`${host.url}#v=1&page=lab`);
  await page.getByLabel("Data").selectOption("own");
  await open(page, { "mine.csv": await sample("rare") }, "Choose a file");
  await expect(value(page, "estimate")).toContainText("accuracy");
  await button(page, "Cross-validate and show the ROC curves").click();
  await expect(page.locator(".source")).toContainText("out-of-fold.csv");
  await exportFor(page, "slide");
  expect(
    String(await saved(page, "Save the rows"))
      .trim()
      .split("\n"),
  ).toHaveLength(401);
  await page.goBack();
  await expect(page.locator(".lab")).toContainText(/mine.csv.*from 4 features/);
});

quickTest("a goal can be undone", async ({ page }) => {
  await openExample(page, "twenty");
  await type(thresholdField(page), "0.75");
  await button(page, "Choose a threshold").click();
  for (const goal of ["max-fpr", "min-tpr"]) await page.getByLabel("Goal").selectOption(goal);
  await expectCounts(page, 8, 0, 6, 6);
  await button(page, "Back to 0.75").click();
  await expectCounts(page, 4, 4, 1, 11);
});

quickTest("a link that is opened again at once keeps nothing of its last visit", async ({ page }) => {
  const isOverwritten = await button(page, "Choose a threshold").evaluate(async (toggle) => {
    const [link, entry, seen] = [location.hash, history.state, []];
    const wait = (ms) => new Promise((done) => setTimeout(done, ms));
    toggle.click();
    await wait(100);
    location.hash = "#v=1&page=help";
    await wait(50);
    location.hash = link;
    for (let turn = 0; turn < 60; turn++) seen.push(await wait(10).then(() => history.state));
    return seen.includes(entry);
  });
  expect(isOverwritten).toBe(false);
  await expect(button(page, "Choose a threshold")).toHaveAttribute("aria-expanded", "false");
});
