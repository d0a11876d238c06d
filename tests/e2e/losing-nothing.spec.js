// A control changes only what it names, and whatever leaves the screen comes back as it was.
import {
  blankTest,
  button,
  expect,
  expectCounts,
  open,
  openFixture,
  pickFixture,
  quickTest,
  slider,
  tab,
  test,
  thresholdField,
  type,
  unfold,
  value,
} from "./site.js";

async function pin(page, threshold) {
  await type(thresholdField(page), threshold);
  if (!(await page.getByLabel("Goal").isVisible())) await button(page, "Choose a threshold").click();
  await page.getByLabel("Pin the threshold").check();
}

async function expectThreshold(page, threshold, isPinned) {
  await expect(thresholdField(page)).toHaveValue(threshold);
  await expect(page.getByLabel("prespecified")).toHaveCount(Number(isPinned));
}

quickTest("a pin says that it overrules the goal", async ({ page }) => {
  await openFixture(page, "clinic.csv");
  await pin(page, "0.7");
  await page.getByLabel("Goal").selectOption("min-tpr");
  await expect(value(page, "answer")).toContainText("The pinned threshold 0.7 overrules the goal");
  await tab(page, "Validate").click();
  await expect(page.locator(".view")).toContainText(/same in every split.*overrules the goal/);
});

quickTest(
  "an assumed prevalence moves no typed threshold, and folded settings keep their values",
  async ({ page }) => {
    await openFixture(page, "clinic.csv");
    await type(thresholdField(page), "0.7");
    await button(page, "Choose a threshold").click();
    await page.getByLabel("assumed prevalence").check();
    await expect(page.getByLabel("Prevalence", { exact: true })).toHaveValue("10");
    await expectThreshold(page, "0.7", false);
    for (const [summary, label, text] of [
      ["Two thresholds", "Sensitivity to rule out", "80"],
      ["Plan a study", "Power", "0.95"],
    ]) {
      await unfold(page, summary);
      await type(page.getByLabel(label), text);
      await unfold(page, summary);
      await expect(page.getByLabel(label)).toHaveCount(0);
      await unfold(page, summary);
      await expect(page.getByLabel(label)).toHaveValue(text);
      await tab(page, "Validate").click();
    }
  },
);

quickTest("each class, label and sheet keeps its own pin", async ({ page }) => {
  await openFixture(page, "classes.csv");
  await button(page, "cat against the rest").click();
  await pin(page, "0.2");
  await page.getByLabel("Positive class", { exact: true }).selectOption("dog");
  await expectThreshold(page, "0.5", false);

  await pickFixture(page, "sheets.xlsx");
  await button(page, /2024/).click();
  await expect(page.locator(".source")).toContainText("sheets.xlsx");
  await pin(page, "0.3");
  for (const [sheet, threshold] of [
    ["2025", "0.5"],
    ["2024", "0.3"],
  ]) {
    await page.getByLabel("Sheet of").selectOption(sheet);
    await expectThreshold(page, threshold, sheet === "2024");
  }

  await pickFixture(page, "labels.csv");
  await button(page, "There are several labels").click();
  await value(page, "label-means").waitFor();
  await button(page, "rust").click();
  await pin(page, "0.2");
  for (const [label, threshold] of [
    ["crack", "0.5"],
    ["rust", "0.2"],
  ]) {
    await button(page, "All labels").click();
    await button(page, label).click();
    await expectThreshold(page, threshold, label === "rust");
  }
});

test("a reload on another page keeps the analysis's settings", async ({ page }) => {
  await openFixture(page, "clinic.csv");
  await type(thresholdField(page), "0.3");
  for (const name of ["Help", "Learn"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.waitForFunction(() => history.state?.explorer);
    await page.reload();
    await page.waitForFunction(() => document.querySelector(".help, .main a"));
  }
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.getByRole("status")).toContainText("settings for clinic.csv");
  await openFixture(page, "clinic.csv");
  await expect(thresholdField(page)).toHaveValue("0.3");
});

quickTest("the arrow keys try no role before Enter", async ({ page }) => {
  await openFixture(page, "clinic.csv");
  await type(thresholdField(page), "0.3");
  await button(page, "How it was read").click();
  const role = page.getByLabel("Role of age");
  await role.press("ArrowUp");
  await page.waitForTimeout(300);
  await expect([await role.inputValue(), await value(page, "auc").count()]).toEqual(["model", 1]);
  for (let step = 0; step < 8; step++) await role.press("ArrowUp");
  await role.press("Enter");
  await expect(value(page, "auc")).toHaveCount(2);
  await expect(thresholdField(page)).toHaveValue("0.3");
});

blankTest(
  "a finger scrolls from the slider, and moves it by a tap or a sideways drag",
  async ({ browser, host }) => {
    const page = await browser.newPage({
      viewport: { width: 390, height: 664 },
      hasTouch: true,
      isMobile: true,
    });
    await page.goto(host.url);
    await expect(thresholdField(page)).toHaveValue("0.5");
    const session = await page.context().newCDPSession(page);
    const touch = async (share, across, down) => {
      const box = await slider(page).boundingBox();
      const at = (step) => [
        {
          x: box.x + share * box.width + (across * step) / 10,
          y: box.y + box.height / 2 + (down * step) / 10,
        },
      ];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
      for (let step = 1; step <= 10 && (across || down); step++)
        await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step) });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const threshold = async () => Number(await thresholdField(page).inputValue());
    await touch(0.2, 0, 0);
    await expect.poll(threshold).toBeLessThan(0.25);
    await touch(0.2, 200, 0);
    await expect.poll(threshold).toBeGreaterThan(0.7);
    const before = await threshold();
    await touch(0.2, 0, -150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await threshold()).toBe(before);
    await page.close();
  },
);

quickTest("files that come one at a time join, whatever their names and order", async ({ page }) => {
  for (const names of [
    ["solution.csv", "submission.csv"],
    ["submission.csv", "solution.csv"],
  ]) {
    await openFixture(page, "quote.csv");
    for (const name of names) {
      await pickFixture(page, name);
      await expect(page.locator(".main")).toContainText(name);
    }
    await expect(value(page, "auc")).toHaveText("0.945");
  }
  await open(page, { "data.csv": "id,label\na,1\nb,0\nc,1\nd,0\n" });
  await expect(page.getByRole("alert")).toBeVisible();
  await open(page, { "data.csv": "id,score\nd,0.1\nc,0.6\nb,0.7\na,0.9\n" });
  await expectCounts(page, 2, 0, 1, 1);
});

blankTest(
  "without the whole core the controls go back, and a page that waits for it says so",
  async ({ page, host }) => {
    await page.route("**/core_bg*", (route) => route.abort());
    await page.goto(host.url);
    for (const [label, option] of [
      ["Direction", "lower"],
      ["Positive class", "real"],
    ]) {
      const select = page.getByLabel(label, { exact: true });
      const before = await select.inputValue();
      await select.selectOption(option);
      await expect(page.getByRole("alert")).toBeVisible();
      await expect(select).toHaveValue(before);
    }
    await page.route("**/core_bg*", () => {});
    await page.getByRole("link", { name: "Help" }).click();
    await expect(page.getByRole("status")).toHaveText("Loading…");
    page.errors.length = 0;
  },
);
