import {
  asCsv,
  blankTest,
  button,
  expect,
  expectCounts,
  exportFor,
  manyRows,
  open,
  openExample,
  purpose,
  quickTest,
  saved,
  slider,
  stateInAddress,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

/** Returns the words of the text that is in view, with the chosen entry of each menu. */
function wordsInView() {
  const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    const isShown =
      parent.checkVisibility() &&
      !parent.closest(".unseen") &&
      parent.getBoundingClientRect().top < innerHeight;
    if (parent.matches("option") ? parent.selected && parent.parentElement.checkVisibility() : isShown)
      texts.push(walker.currentNode.data);
  }
  return texts.join(" ").trim().split(/\s+/);
}

blankTest(
  "the first screen is short, spells out its terms, and leads to the tour",
  async ({ page, host }) => {
    await page.goto(host.url);
    await expectCounts(page, 71, 9, 23, 97);
    const words = await page.evaluate(wordsInView);
    // The charts add 25 words, and the limit is 140.
    expect(words.length).toBeLessThan(115);
    for (const term of [
      "receiver operating characteristic",
      "area under the curve",
      "true positive rate",
      "false positive rate",
    ])
      expect(words.join(" ").toLowerCase()).toContain(term);
    await expect(button(page, "All thresholds")).toBeInViewport({ ratio: 1 });
    await page.getByRole("link", { name: "ROC in five minutes" }).click();
    await expect(page.getByLabel("Step 1")).toHaveAttribute("aria-current", "step");
  },
);

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  async function swipe(page, from, [across, down]) {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    for (let step = 1; step <= 10; step++)
      await touch("touchMove", { x: from.x + (across * step) / 10, y: from.y + (down * step) / 10 });
    await touch("touchEnd");
  }

  blankTest(
    "the scores, the slider, the counts and the curve are in view together",
    async ({ page, host }) => {
      await page.goto(host.url);
      await expectCounts(page, 71, 9, 23, 97);
      for (const part of [
        page.locator(".score-chart"),
        slider(page),
        page.locator(".matrix"),
        page.locator(".curve-chart"),
      ])
        await expect(part).toBeInViewport({ ratio: 0.999 });
    },
  );

  blankTest(
    "a finger scrolls over a chart without moving the threshold, and drags the curve's point",
    async ({ page, host }) => {
      await page.goto(host.url);
      await open(page, {
        "even.csv": asCsv(
          "label,score",
          Array.from({ length: 40 }, (_, at) => [at % 2, (at + 0.5) / 40]),
        ),
      });
      await expectCounts(page, 10, 10, 10, 10);
      // The point lies in the middle of the plot, which the axes push up and to the right.
      const { x, y, width, height } = await page.locator(".curve-chart").boundingBox();
      await swipe(page, { x: x + width / 2 + 17, y: y + height / 2 - 14 }, [10, -80]);
      await expect(value(page, "tp")).toHaveText(/^1[2-9]$/);
      expect(await page.evaluate(() => scrollY)).toBe(0);
      const before = await thresholdField(page).inputValue();
      const scores = await page.locator(".score-chart").boundingBox();
      await swipe(page, { x: scores.x + 0.85 * scores.width, y: scores.y + 0.8 * scores.height }, [3, -120]);
      expect(await page.evaluate(() => scrollY)).toBeGreaterThan(50);
      await expect(thresholdField(page)).toHaveValue(before);
    },
  );
});

quickTest(
  "the vocabulary and the matrix's layout reach tables and exports, and outlast the file",
  async ({ page }) => {
    await unfold(page, "Options");
    await page.getByRole("radio", { name: "Clinical" }).check();
    await page.getByLabel("Layout of the matrix").selectOption("predicted-rows");
    await page.keyboard.press("Escape");
    await openExample(page, "twenty");
    await expect(page.locator(".matrix .count")).toHaveText(["6", "4", "2", "8"]);
    await button(page, "Choose a threshold").click();
    for (const [name, details, sign] of [
      ["Threshold", "All thresholds", /sensitivity.*Sensitivity/],
      ["Validate", "held-out values", "give sensitivity"],
    ]) {
      await tab(page, name).click();
      await unfold(page, details);
      await expect(page.locator(".view")).toContainText(sign);
      await expect(page.locator(".view")).not.toContainText(/TPR|FPR/);
    }
    await exportFor(page, "program");
    await expect(value(page, "command")).toContainText("--terms clinical --matrix predicted-rows");
    await purpose(page, "paper");
    await page.getByLabel("Chart").selectOption({ label: "ROC curve" });
    expect(String(await saved(page, "Save SVG"))).toContain("1 − specificity");
  },
);

quickTest(
  "all the mistakes can be reached, the worst first, and sorted by another column",
  async ({ page }) => {
    const rows = Array.from({ length: 9256 }, (_, at) => [
      Number(at > 0),
      ((at * 7) % 9256) / 20_000,
      `note ${9999 - at}`,
    ]);
    await open(page, { "many.csv": asCsv("label,score,comment", rows) });
    await expectCounts(page, 0, 9255, 0, 1);
    await tab(page, "Rows").click();
    const cells = (column) => page.getByLabel("Rows in this cell").locator(`tbody td:nth-child(${column})`);
    await expect(cells(3).first()).toHaveText("0.00005");
    await type(page.getByLabel("Page", { exact: true }), "93");
    await expect(cells(3).last()).toHaveText(String(9255 / 20_000));
    await button(page, "comment").click();
    await expect(cells(4).first()).toHaveText("note 1000");
    await expect(button(page, /^comment/)).toBeFocused();
  },
);

test("many classes open on a summary, and Back returns from one class", async ({ page }) => {
  const names = Array.from({ length: 20 }, (_, at) => `kind ${String.fromCharCode(97 + at)}`);
  const rows = Array.from({ length: 60 }, (_, row) => [
    names[row % 20],
    ...names.map((_, at) => (at === row % 20 && at !== 7 ? 0.8 : ((row * 3 + at) % 7) / 100)),
  ]);
  await open(page, { "kinds.csv": asCsv(`label,${names}`, rows) });
  await expect(value(page, "class-accuracy")).toContainText("macro AUC");
  await expect(page.locator(".class-metrics tbody tr").nth(2)).toContainText("kind h");
  await expect(page.locator(".class-matrix")).toBeHidden();
  await expect.poll(() => stateInAddress(page)).toContain("kinds.csv");
  await button(page, "kind h").click();
  await expect(slider(page)).toBeVisible();
  await expect.poll(() => stateInAddress(page)).toContain('"positive":"kind h"');
  await page.goBack();
  await expect(value(page, "class-accuracy")).toContainText("macro AUC");
});

quickTest(
  "the keyboard opens an example only on Enter, and keeps its place after a reversal",
  async ({ page }) => {
    await open(page, { "mine.csv": "label,score\n1,0.1\n0,0.7\n1,0.3\n0,0.9\n" });
    await button(page, "Reverse it").press("Enter");
    await expectCounts(page, 2, 0, 0, 2);
    await expect(page.getByLabel("Direction")).toBeFocused();
    await page.getByLabel("Examples").press("ArrowDown");
    await page.getByLabel("Examples").press("ArrowDown");
    await page.waitForTimeout(300);
    await expect(page.locator(".source")).toContainText("mine.csv");
    await page.getByLabel("Examples").press("Enter");
    await expect(page.locator(".source")).toContainText("biopsies.csv");
  },
);

quickTest(
  "long names stay distinct, a dragged threshold is round, and an error comes into view",
  async ({ page }) => {
    const name = (seed) => `gradient_boosting_with_all_features_seed${seed}_calibrated_on_the_validation_set`;
    await open(page, { "long.csv": asCsv(`label,${name(1)},${name(2)}`, manyRows(50_000, 2)) });
    await expect(page.locator(".models .name")).toHaveText([/seed1/, /seed2/]);
    await slider(page).fill("61234");
    await expect(thresholdField(page)).toHaveValue(/^0\.6\d\d?$/);
    await button(page, "All thresholds").click();
    await page.evaluate(() => scrollTo(0, 2000));
    await open(page, { "empty.csv": "" });
    await expect(page.getByRole("alert")).toBeInViewport();
  },
);
