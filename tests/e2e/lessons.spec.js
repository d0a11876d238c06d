import { readdirSync, readFileSync } from "node:fs";
import {
  blankTest,
  button,
  expect,
  expectCounts,
  FOUR_ROWS,
  open,
  quickTest,
  ROOT,
  slider,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

const typed = (text) => (page) => type(thresholdField(page), text);
const clicked = (name) => (page) => button(page, name).click();
const toLeftEnd = (page) => slider(page).press("Home");
const lefts = (times) => async (page) => {
  for (let press = 0; press < times; press++) await page.keyboard.press("ArrowLeft");
};
const time = (page) => page.getByRole("slider", { name: "Time" });
const toEnd = (page) => time(page).press("End");
const takes = (cases) => async (page) => {
  for (let press = 0; press < cases; press++) await button(page, "Take the next case").click();
};
const trainingSize = (stop) => (page) =>
  page.getByRole("slider", { name: "Training size" }).fill(String(stop));
const answered = (text) => (page) => type(page.getByRole("textbox", { name: "Your answer" }), text);
const dialled = (name, text) => (page) => type(page.getByRole("textbox", { name, exact: true }), text);
const filledIn = (fields) => async (page) => {
  for (const [label, text] of Object.entries(fields)) await type(page.getByLabel(label), text);
};

// Each step's action, and numbers that the answer must then show: counted from its data or, where a learner is
// trained, those of the fixed seed.
const STEPS = {
  "tour/scores": [toEnd, /overlap/],
  "tour/cells": [toEnd, /6 are found.*2 are missed.*4 get a false alarm.*8 do not/],
  "tour/rates": [lefts(4), /from 33.3% to 50.0%/],
  "tour/curve": [toEnd, /diagonal/],
  "tour/area": [toEnd, /79.5 of 96.*0.828/],
  "threshold/scores": [toEnd, /overlap/],
  "threshold/sort": [toEnd, /4 misses and 1 false alarm/],
  "threshold/flag": [typed("0.75"), /finds 4 of the 8 sick.*but 1 healthy/],
  "threshold/cells": [
    typed("0.5"),
    /6 true positives.*2 false negatives.*4 false positives.*8 true negatives/,
  ],
  "threshold/trade": [lefts(4), /At 0.3 all 8 are found.*from 4 to 6/],
  "threshold/check": [answered("10"), /Right.*10 of the 12 healthy/],
  "accuracy/lazy": [toLeftEnd, /^99.9%.*9,990 sound.*all 10 faulty.*96.1%/],
  "accuracy/fooled": [toLeftEnd, /perfect 100.0%.*from 90.0% to 0.0%/],
  "accuracy/swap": [clicked("Swap the positive class"), /from 100.0% to 0.0%/],
  "accuracy/check": [clicked("About 50%"), /No.*balanced accuracy.*9,900 legitimate.*99.0%/],
  "precision-recall/precision": [typed("0.9"), /2 of 2 predicted positives.*100.0%, but 6 sick/],
  "precision-recall/recall": [toLeftEnd, /100.0%.*12 false positives.*40.0%/],
  "precision-recall/harmonic": [typed("0.95"), /recall 12.5%.*0.56[23].*0.222/],
  "precision-recall/beta": [typed("0.3"), /from 0.541 to 0.870.*from 0.615 to 0.727/],
  "precision-recall/check": [
    answered("4/8"),
    /No.*(recall|TPR).*Of 5 predicted positives, 4 are sick: 80.0%/,
  ],
  "weights/precision": [filledIn({ "Weight of FN": "0", "Weight of TN": "0" }), /70.0% becomes 60.0%/],
  "weights/f1": [filledIn({ "Weight of TP": "2" }), /Now it is 66.7%/],
  "weights/slips": [typed("0.3"), /F1 of 1.143.*0.364.*57.1%.*0.727/],
  "roc/up-right": [takes(7), /After 7 patients it is 5 steps up and 2 to the right.*62.5%.*16.7%/],
  "roc/tie": [clicked("Take the next case"), /0.55.*6 true positives and 3 false positives/],
  "roc/finish": [toEnd, /75.0% and 25.0% to 100.0% and 100.0%/],
  "roc/corner": [(page) => time(page).fill("400"), /TPR 100.0% at FPR 0.0%/],
  "roc/check": [answered("2/(2+10)"), /Right.*2 of the 12.*16.7%/],
  "auc/column": [takes(1), /^2 sick.*so 2 squares/],
  "auc/area": [toEnd, /79.5 of 96.*0.828/],
  "auc/perfect": [clicked(/perfect test/), /96 of 96.*1.000/],
  "auc/coin": [clicked(/coin flip/), /53 of 96, an AUC of 0.552/],
  "auc/check": [clicked("It stays the same"), /Right.*79.5 of 96/],
  "crossing/areas": [clicked(/concavity error/), /0.781 against 0.737/],
  "crossing/strict": [clicked(/worst symmetry/), /finds 61 of the 212.*only 10/],
  "crossing/lenient": [clicked(/concavity error/), /197 true positives against 169/],
  "prevalence/multiply": [toEnd, /stays at 33.3%.*from 4 to 64.*from 60.0% to 8.6%/],
  "prevalence/rare": [
    (page) => page.getByLabel("Prevalence").press("Home"),
    /69.1% to 69.0%.*15.9% to 15.9%.*81.3% to 4.2%/,
  ],
  "costs/door": [clicked("Secure door"), /from 54 to 63.*from 16 to 3.*from 24 to 66/],
  "costs/shop": [clicked("Shop discount"), /from 63 to 43.*fall to 4, and 62 strangers/],
  "costs/slide": [toEnd, /threshold 0.45.*cost of 0.55/],
  "costs/line": [clicked("Secure door"), /FPR of 1.5%.*TPR of 67.0%.*31.0% and 98.0%/],
  "classes/diagonal": [
    (page) => page.getByText("% of row", { exact: true }).click(),
    /84.7%.*1 predicted as 8: 24 images, or 26%/,
  ],
  "classes/rest": [
    clicked("8 against the rest"),
    /66 true positives.*22 false negatives.*34 false positives.*0.966.*0.970/,
  ],
  "estimates/training": [clicked("Holdout"), /is 92.8%.*89.5% to 95.8%/],
  "estimates/subsample": [clicked("Subsampling"), /90.5% to 94.4%/],
  "estimates/stratify": [clicked("Stratified"), /1.5% to 7.5%.*has 5.2%/],
  "estimates/rare": [clicked("Oversampled"), /rises to 83.6%.*falls to 80.5%/],
  "estimates/folds": [toEnd, /Exactly once/],
  "estimates/kfold": [clicked("5-fold"), /90.3% to 94.4%, compared with 89.5% to 95.8%/],
  "estimates/bootstrap": [clicked("Bootstrap"), /leaves out 37.0%.*92.4%, compared with 92.9%/],
  "learning/thin-training": [trainingSize(0), /11 rows.*100.0%.*91.2%/],
  "learning/level": [trainingSize(5), /from 91.2% to 97.2% at 285 rows/],
  "learning/thin-test": [trainingSize(8), /Only 11 rows.*90.9% to 100.0%.*284.*95.4% to 98.6%/],
  "boundary/line": [typed("0.2"), /from 46 to 49.*from 12 to 30/],
  "boundary/underfit": [dialled("Degree", "2"), /0.465.*0.932/],
  "boundary/overfit": [clicked("The AUC falls"), /Right.*0.740 on the test points/],
  "boundary/prune": [dialled("Depth", "2"), /0.856.*from 0.740 to 0.808/],
  "calibration/same-auc": [clicked(/imported/), /48.7%, but 23.5%/],
  "calibration/odds": [clicked("Four"), /Right.*0.114/],
  "calibration/harm": [clicked(/imported/), /from 404 to 925.*from 0.114 to 0.076.*0.043/],
  "groups/same-auc": [clicked("Nothing"), /17.3% in the north, but 35.3%/],
  "groups/move": [typed("0.6"), /2.0% and 8.5%.*19.7% and 50.3%/],
  // These are Φ(1.5) and Φ(2.6 / 2).
  "better/cross": [(page) => page.getByRole("slider", { name: /of both/ }).fill("50000"), /93.3%.*90.3%/],
  "better/noise": [(page) => page.getByLabel("Sample size").fill("2"), /A has 0.899, and B has 0.813/],
  "better/resample": [toEnd, /from 0.615 to 0.953/],
  "better/pairing": [clicked("Yes"), /Right.*0.029.*0.012 to 0.045/],
  "better/verdict": [dialled("Margin", "0.02"), /0.044.*-0.012 to 0.100/],
};

const lessons = readdirSync(`${ROOT}/www/lessons`).map((name) =>
  JSON.parse(readFileSync(`${ROOT}/www/lessons/${name}`)),
);
const link = (host, lesson, step, more = "") =>
  `${host.url}#v=1&page=lesson&lesson=${lesson}&step=${step}${more}`;

/** Returns how far the text overflows its box, and how far the first picture and its controls lie below the screen. */
function hiddenOnPhone() {
  const words = document.querySelector(".words");
  const parts = ".staged > :not(.stage), .stage > :first-child :is(.chart, input, .player, table)";
  const bottoms = [...document.querySelectorAll(parts)].map(
    (part) => part.getBoundingClientRect().bottom + scrollY,
  );
  const { scrollWidth, clientWidth } = document.documentElement;
  return Math.max(
    words.scrollHeight - words.clientHeight,
    scrollWidth - clientWidth,
    Math.max(...bottoms) - 664,
  );
}

for (const lesson of lessons) {
  quickTest(
    `lesson ${lesson.id}: each action leads to its answer on a phone, and fits the screen when presented`,
    async ({ page, host }) => {
      await page.setViewportSize({ width: 390, height: 664 });
      for (const [at, { id, text }] of lesson.steps.entries()) {
        const [act, numbers] = STEPS[`${lesson.id}/${id}`];
        expect([2, 3, 4], `the sentences of ${id}`).toContain(text.split(". ").length);
        await page.goto(link(host, lesson.id, id));
        await expect(page.getByLabel(`Step ${at + 1}`)).toHaveAttribute("aria-current", "step");
        await expect(page.locator(".answer")).toHaveText("Show the answer");
        expect(await page.evaluate(hiddenOnPhone), id).toBeLessThanOrEqual(1);
        await act(page);
        await expect(page.locator(".answer")).toHaveText(numbers);
      }
      await page.getByRole("link", { name: "Next" }).click();
      await expect(page.locator(".remember li")).toHaveText(lesson.remember);
      await page.setViewportSize({ width: 1280, height: 720 });
      for (const [at, { id }] of lesson.steps.entries()) {
        await page.goto(link(host, lesson.id, id, "&present=1"));
        await expect(page.getByLabel(`Step ${at + 1}`)).toHaveAttribute("aria-current", "step");
        await expect(page.getByRole("link", { name: "Stop" })).toBeVisible();
        await button(page, "Show the answer").click();
        await expect(page.locator(".answer p")).toHaveCSS("font-size", /^2[12]\./);
        const overflow = () =>
          [document.documentElement, ...document.querySelectorAll(".card, .metrics, .words")].map(
            (box) => box.scrollHeight - box.clientHeight,
          );
        expect(Math.max(...(await page.evaluate(overflow))), id).toBeLessThanOrEqual(1);
      }
    },
  );
}

blankTest("a clicker steps through a lesson, and an answer waits to be asked for", async ({ page, host }) => {
  await page.goto(link(host, "threshold", "cells", "&present=1"));
  await type(thresholdField(page), "0.5");
  await expectCounts(page, 6, 2, 4, 8);
  await expect(page.locator(".answer")).toHaveText("Show the answer");
  await slider(page).press("PageDown");
  await expect(page.locator(".answer")).toContainText("6 true positives");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".question")).toContainText("trades one error");
  await page.keyboard.press("ArrowRight");
  await expectCounts(page, 8, 0, 6, 6);
  await page.keyboard.press("PageUp");
  await expectCounts(page, 6, 2, 4, 8);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("link", { name: "Present" })).toBeVisible();

  await page.goto(link(host, "roc", "up-right", "&present=1"));
  await expect(value(page, "sweep")).toHaveText("No case is predicted positive yet");
  for (const move of [
    /^1 sick: a step up. TPR 12.5%/,
    /^1 sick: a step up. TPR 25.0%/,
    /^1 healthy: a step right/,
  ]) {
    await page.keyboard.press("PageDown");
    await expect(value(page, "sweep")).toHaveText(move);
  }
});

test("lesson text is fetched only when Learn is opened, and a step runs on one's own file", async ({
  page,
  host,
}) => {
  const fetched = () =>
    host.requests
      .filter((url) => /\.js$/.test(url))
      .map((url) => readFileSync(`${ROOT}/dist/assets/${url.split("/").at(-1)}`, "utf8"));
  expect(fetched().join()).not.toContain("still accepts every part");
  await page.getByRole("link", { name: "Learn" }).click();
  await page.getByRole("link", { name: /\(AUC\) counts pairs/ }).click();
  expect(fetched().join()).toContain("still accepts every part");
  await button(page, "Try it on my file").click();
  await open(page, { "mine.csv": FOUR_ROWS }, "Choose a file");
  await expect(page.locator(".question")).toContainText("mine.csv");
  await toEnd(page);
  await expect(page.locator(".formulas mn")).toHaveText(["3", "4"]);
  await expect(value(page, "area")).toHaveText("3 of 4 pairs in order: AUC 0.750");
});

quickTest(
  "a step is done when what it asks for is near enough, whatever else has moved",
  async ({ page, host }) => {
    const answer = page.locator(".answer");
    await page.goto(link(host, "boundary", "line"));
    await slider(page).fill("21200");
    await expect(thresholdField(page)).toHaveValue("0.192");
    await expect(answer).toContainText(`to ${await page.locator(".formulas mn").first().textContent()},`);
    await page.goto(link(host, "boundary", "underfit"));
    await expect(page.locator(".question")).toContainText("underfits");
    await slider(page).press("PageUp");
    await dialled("Degree", "2")(page);
    await expect(answer).toContainText("0.932");
    await page.goto(link(host, "groups", "move"));
    await expect(page.locator(".question")).toContainText("shared threshold");
    for (const [threshold, text] of [
      ["0.599", /closer/],
      ["0.5", /^Show the answer$/],
      ["0.61", /closer/],
    ]) {
      await typed(threshold)(page);
      await expect(answer).toHaveText(text);
    }
  },
);

quickTest("an answer that is for other settings than the screen's says so", async ({ page, host }) => {
  await page.goto(link(host, "prevalence", "multiply"));
  await toEnd(page);
  await slider(page).press("Home");
  await expect(page.locator(".answer")).toHaveText(/from 4 to 64.*step's own settings/);
  await expect(page.locator(".formulas p").last()).toHaveText(/8 ?\+ ?192.*4.0%/);
  await button(page, /Restore them/).click();
  await expect(page.locator(".answer")).toHaveText(/8.6%.\s*$/);
});

quickTest(
  "a check shows nothing before an attempt, and a text that is no number is none",
  async ({ page, host }) => {
    await page.goto(link(host, "threshold", "check"));
    await answered("2/(")(page);
    await expect(page.locator(".answer")).toHaveText(/^\s*Type a number.*Show the answer$/);
    expect(await page.locator(".staged").ariaSnapshot()).not.toMatch(/\b10\b/);
    await answered("12 - 2")(page);
    await expect(page.locator(".answer")).toContainText("Right");
    await page.goto(link(host, "precision-recall", "check"));
    await expect(page.locator(".formulas")).toHaveText("Precision=TPTP+FP");
    await answered("4/(4+1)")(page);
    await expect(page.locator(".answer")).toContainText("Right");
    await expect(page.locator(".formulas mfrac").last()).toHaveText("44+1");
  },
);

blankTest("the sandbox's sliders are live", async ({ page, host }) => {
  await page.goto(`${host.url}#v=1&page=sandbox`);
  await page.getByLabel("Ideal").check();
  const roc = page.getByRole("img", { name: /^ROC curve/ });
  // Φ(separation / √(1 + spread²))
  await expect(roc).toHaveAccessibleName(/model A: AUC 0.856. model B: AUC 0.790/);
  await page.getByLabel("Separation of A").press("Home");
  await page.getByLabel("Spread of B").press("End");
  await expect(roc).toHaveAccessibleName(/model A: AUC 0.500. model B: AUC 0.715/);
  await page.getByLabel("Sample size").press("Home");
  await expectCounts(page, 2, 8, 2, 8);
});

quickTest("the explorer has the weights", async ({ page }) => {
  await button(page, "Choose a threshold").click();
  await unfold(page, "Weighted accuracy");
  await button(page, "Recall").click();
  await expect(value(page, "weighted")).toHaveText("59.9%");
});
