import {
  button,
  expect,
  expectCounts,
  open,
  openExample,
  quickTest,
  slider,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

quickTest("it opens on two crossing curves, with everything in view at 1280x720", async ({ page }) => {
  await expect(value(page, "auc")).toHaveText(["0.737", "0.781"]);
  await expect(page.getByText("picked to show a crossing")).toBeVisible();
  for (const part of [
    slider(page),
    page.locator(".matrix"),
    page.locator(".curve-chart"),
    page.locator(".tabs"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
});

quickTest("keys step through the distinct scores", async ({ page }) => {
  await openExample(page, "twenty");
  await expectCounts(page, 6, 2, 4, 8);
  for (const [key, shown, ...counts] of [
    ["ArrowRight", "0.55", 6, 2, 3, 9],
    ["ArrowRight", "0.6", 5, 3, 2, 10],
    ["PageDown", "0.55", 6, 2, 3, 9],
    ["End", "none", 0, 8, 0, 12],
    ["Home", "0.05", 8, 0, 12, 0],
  ]) {
    await slider(page).press(key);
    await expect(thresholdField(page)).toHaveValue(shown);
    await expectCounts(page, ...counts);
  }
  await expect(slider(page)).toHaveAttribute(
    "aria-valuetext",
    "0.05. Predicted positive: 8 of 8 sick and 12 of 12 healthy.",
  );
});

quickTest("a typed threshold is kept as typed, and nonsense changes nothing", async ({ page }) => {
  await openExample(page, "twenty");
  await type(thresholdField(page), "0.7000");
  await expectCounts(page, 4, 4, 1, 11);
  await expect(thresholdField(page)).toHaveValue("0.7000");
  await type(thresholdField(page), "high");
  await expect(page.getByText("Type a number")).toBeVisible();
  await expectCounts(page, 4, 4, 1, 11);
});

quickTest("the mouse drags the slider, the line and the point on the curve", async ({ page }) => {
  await openExample(page, "twenty");
  const drag = async (target, from, to) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.move(x + from[0] * width, y + from[1] * height);
    await page.mouse.down();
    await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  };
  await drag(slider(page), [0.5, 0.5], [0.76, 0.5]);
  await expectCounts(page, 3, 5, 1, 11);
  await page.mouse.up();
  await drag(page.locator(".score-chart"), [0.5, 0.5], [0.325, 0.5]);
  await expectCounts(page, 8, 0, 6, 6);
  await page.mouse.up();
  await drag(page.locator(".curve-chart"), [0.55, 0.09], [0, 1]);
  await expectCounts(page, 0, 8, 0, 12);
});

quickTest("each model keeps its own threshold", async ({ page }) => {
  await type(thresholdField(page), "0.35");
  await page.getByLabel("Model", { exact: true }).selectOption("concavity error");
  await expect(thresholdField(page)).toHaveValue("0.022");
  await page.getByLabel("Model", { exact: true }).selectOption("worst symmetry");
  await expect(thresholdField(page)).toHaveValue("0.35");
});

quickTest(
  "a metric marks its cells and shows its formula, and the rest are a click away",
  async ({ page }) => {
    await openExample(page, "twenty");
    await expect(page.locator(".metric")).toHaveCount(4);
    await expect(button(page, /Accuracy/)).toContainText("always healthy: 60.0%");
    await button(page, /Precision/).focus();
    await expect(page.locator(".formula")).toHaveText("TP / (TP + FP) = 6 / (6 + 4)");
    await expect(page.locator(".marked abbr")).toHaveText(["TP", "FP"]);
    await button(page, "All metrics").click();
    await expect(value(page, "lr_positive")).toHaveText("2.250");
    await type(page.getByLabel("Beta"), "0");
    await expect(value(page, "f_beta")).toHaveText("0.600");
    await slider(page).press("End");
    await button(page, "Fewer metrics").click();
    await expect(button(page, /Precision/)).toContainText(/undefined.*no case is predicted positive/);
    await page.getByLabel("PR", { exact: true }).check();
    await expect(page.getByRole("img", { name: /average precision 0\.767/ })).toBeVisible();
  },
);

test("the table reaches each of more thresholds than an element could hold", async ({ page }) => {
  const rows = 1_300_000;
  const lines = Array.from({ length: rows }, (_, row) => `${row % 2},${row + 1}.5`);
  await open(page, { "many.csv": `label,score\n${lines.join("\n")}` });
  await expect(page.locator(".source")).toContainText("1,300,000 rows");
  await button(page, "All thresholds").click();
  const table = page.getByRole("region", { name: "All thresholds" });
  await table.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(table.getByRole("row").last()).toHaveAttribute("aria-rowindex", String(rows + 2));
  await table.hover();
  await page.mouse.wheel(0, -60);
  await expect(table.getByRole("row").last()).toHaveAttribute("aria-rowindex", String(rows));
  await table.getByRole("row").last().click();
  await expectCounts(page, 649_999, 1, 649_999, 1);
  await table.press("End");
  await expectCounts(page, 650_000, 0, 650_000, 0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test("a finger drags the slider, which stays in reach", async ({ page }) => {
    await openExample(page, "twenty");
    await page.locator(".curve-chart").scrollIntoViewIfNeeded();
    await expect(slider(page)).toBeInViewport({ ratio: 1 });
    const { x, y, width, height } = await slider(page).boundingBox();
    const touch = await page.context().newCDPSession(page);
    for (const [type, share] of [
      ["touchStart", 0.5],
      ["touchMove", 0.65],
      ["touchMove", 0.76],
    ]) {
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x: x + share * width, y: y + height / 2 }],
      });
    }
    await expectCounts(page, 3, 5, 1, 11);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const pixels = await page
      .locator(".curve-chart canvas")
      .first()
      .evaluate((canvas) => canvas.width / canvas.clientWidth);
    expect(pixels).toBe(2);
  });
});
