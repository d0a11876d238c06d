import {
  asCsv,
  button,
  expect,
  expectCounts,
  manyRows,
  open,
  quickTest,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

const time = (page) => page.getByRole("slider", { name: "Time" });
const scene = (page) => page.locator(".scene-chart");
const picture = (page) => scene(page).evaluate((box) => box.lastElementChild.toDataURL());
const tour = (host, step, more = "") => `${host.url}#v=1&page=lesson&lesson=tour&step=${step}${more}`;

quickTest("a scene is played, paused, stepped and scrubbed, also by keyboard", async ({ page, host }) => {
  await page.goto(tour(host, "area"));
  await button(page, "Play").press("Enter");
  await expect(value(page, "area")).not.toHaveText(/^0 of/);
  await button(page, "Pause").press("Enter");
  await expect(button(page, "Play")).toBeFocused();
  await time(page).press("Home");
  for (let press = 0; press < 3; press++) await time(page).press("ArrowRight");
  await expect(time(page)).toHaveValue("167");
  await expect(scene(page)).toHaveAccessibleName(
    /2 of 96 pairs shaded so far. Scores of sick: 0.95, 0.9, 0.8/,
  );
  // The same time gives the same picture, by whichever way it was reached.
  const stepped = await picture(page);
  await time(page).fill("222");
  await button(page, "Step back").click();
  await expect(time(page)).toHaveValue("167");
  await expect.poll(async () => (await picture(page)) === stepped).toBe(true);
});

quickTest("with reduced motion a scene cuts to its end, and a clicker plays it", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(tour(host, "cells", "&present=1"));
  await expect(time(page)).toHaveValue("0");
  await page.keyboard.press("PageDown");
  await page.emulateMedia({ reducedMotion: null });
  expect(await time(page).inputValue()).toBe("1000");
  await expect(page.locator(".answer")).toHaveText("Show the answer");
  await page.keyboard.press("PageDown");
  await expect(page.locator(".answer")).toContainText("6 are found");
});

quickTest(
  "the student sketches the curve before it is drawn, and can point at a dot",
  async ({ page, host }) => {
    await page.goto(tour(host, "curve"));
    await expect(value(page, "sweep")).toHaveText("No case is predicted positive yet");
    const [empty, { x, y, width, height }] = [await picture(page), await scene(page).boundingBox()];
    await page.mouse.move(x + 0.25 * width, y + 0.8 * height);
    await page.mouse.down();
    await page.mouse.move(x + 0.5 * width, y + 0.4 * height, { steps: 3 });
    await page.mouse.up();
    expect((await picture(page)) === empty).toBe(false);
    await expect(time(page)).toHaveValue("0");
    await button(page, "Clear").click();
    expect((await picture(page)) === empty).toBe(true);
    // The sick patient with the score 0.95 lies here.
    await page.mouse.move(x + 0.91 * width, y + 0.085 * height);
    await expect.poll(async () => (await picture(page)) === empty).toBe(false);
  },
);

test("Play sweeps one's own file, and leaves its threshold alone", async ({ page }) => {
  await open(page, { "mine.csv": asCsv("label,a,b", manyRows(3000, 3)) });
  await expect(page.locator(".source")).toContainText("mine.csv");
  await type(thresholdField(page), "0.7");
  const counts = await Promise.all(["tp", "fn", "fp", "tn"].map((cell) => value(page, cell).textContent()));
  await button(page, "Play").click();
  await expect(value(page, "sample")).toHaveText(/seeded sample of 67 positive and 133 negative.*all rows/);
  await expect(value(page, "tp")).not.toHaveText(new RegExp(`^(0|${counts[0]})$`));
  await time(page).press("End");
  await expectCounts(page, 1000, 0, 2000, 0);
  await button(page, "Back to your threshold, 0.7").click();
  await expectCounts(page, ...counts);
});
