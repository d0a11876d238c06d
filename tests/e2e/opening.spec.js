import {
  button,
  expect,
  expectCounts,
  FOUR_ROWS,
  open,
  quickTest,
  staticHost,
  tab,
  test,
  thresholdField,
  type,
  value,
} from "./site.js";

quickTest("files open by picker, drop and paste", async ({ page }) => {
  await open(page, { "forest.csv": "y,s\n1,.9\n0,.7\n1,.6\n0,.1", "linear.csv": "y,s\n1,.9\n0,.3\n" });
  await expect(page.locator(".models li")).toHaveText([/^forestAUC 0.750/, /^linearAUC 1.000/]);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, FOUR_ROWS);
  await expect(page.locator(".source")).toContainText("forest.csv");
  await button(page, "Replace it").click();
  await expect(page.locator(".source")).toContainText("dropped.csv 4 rows");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "sick\tmarker\r\nyes\t0,8\r\nno\t0,6\r\nno\t0,1\r\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await button(page, "Replace it").click();
  await expectCounts(page, 1, 0, 1, 1);
});

quickTest("label, positive class, models and direction can be changed", async ({ page }) => {
  await open(page, { "f.csv": "label,other,a\n1,1,0.9\n0,1,0.7\n1,0,0.6\n0,0,0.1\n" });
  await button(page, "How it was read").click();
  await page.getByLabel("Role of other").selectOption("Not used");
  await expect(value(page, "auc")).toHaveText(["0.750"]);
  await page.getByLabel("Positive class", { exact: true }).selectOption("0");
  await expect(value(page, "auc")).toHaveText(["0.250"]);
  await button(page, "Reverse it").click();
  await expect(value(page, "auc")).toHaveText(["0.750"]);
  await expect(page.getByLabel("Direction")).toHaveValue("lower");
  await expectCounts(page, 1, 1, 0, 2);
  await page.getByLabel("Direction").selectOption("at least");
  await expect(value(page, "auc")).toHaveText(["0.250"]);
  await page.getByLabel("Role of other").selectOption("True label");
  await expect(value(page, "auc")).toHaveText(["1.000"]);
});

quickTest("bad input says where and what to do, and the analysis stays", async ({ page }) => {
  await type(thresholdField(page), "0.35");
  await open(page, { "bad.csv": `${FOUR_ROWS}1,timeout,0.5\n` });
  await expect(page.getByRole("alert")).toHaveText(
    /bad.csv, line 6, column "a": "timeout" is not a number. Correct the file/,
  );
  await expect(value(page, "auc")).toHaveText(["0.737", "0.781"]);
  await expect(thresholdField(page)).toHaveValue("0.35");
  await button(page, "Leave out such rows").click();
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByLabel("Warnings")).toContainText("line 6");
});

test("a panic is reported, and the analysis comes back as it was", async ({ page }) => {
  await type(thresholdField(page), "0.35");
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = () => {
      HTMLCanvasElement.prototype.getContext = getContext;
      return null;
    };
  });
  await type(thresholdField(page), "0.6");
  await expect(page.getByRole("alert")).toContainText(/a fault of its own.*as you left it/s);
  await expectCounts(page, 1, 211, 0, 357);
  await type(thresholdField(page), "0");
  await expectCounts(page, 212, 0, 357, 0);
});

for (const [how, kill] of [
  ["silently", () => setTimeout(() => close())],
  ["with an error", () => setTimeout(() => null.field)],
  ["on being asked something", () => Object.assign(self, { onmessage: () => close() }) && null],
]) {
  test(`a worker that dies ${how} is reported and replaced`, async ({ page }) => {
    await page.workers()[0].evaluate(kill);
    await tab(page, "Rows").click();
    await expect(page.getByRole("alert")).toContainText("opened again");
    await tab(page, "Threshold").click();
    await page.getByLabel("Positive class").selectOption("benign");
    await expect(value(page, "auc")).toHaveText(["0.263", "0.219"]);
    page.errors.length = 0;
  });
}

test("neither the page nor a worker can reach another host", async ({ page, host }) => {
  const other = await staticHost();
  const reaches = (url) =>
    fetch(url).then(
      () => true,
      () => false,
    );
  for (const side of [page, page.workers()[0]]) {
    expect(await side.evaluate(reaches, host.url)).toBe(true);
    expect(await side.evaluate(reaches, other.url)).toBe(false);
  }
  other.close();
  expect(other.requests).toEqual([]);
  page.errors.length = 0;
});
