// Links and saved files. What is in tests/fixtures/released must open in every later version: never edit it.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  blankTest,
  button,
  expect,
  expectCounts,
  exportFor,
  FOUR_ROWS,
  linkOf,
  open,
  openExample,
  quickTest,
  ROOT,
  saved,
  slider,
  tab,
  test,
  thresholdField,
  type,
  unfoldAll,
  value,
} from "./site.js";

const released = (name) => readFileSync(`${ROOT}/tests/fixtures/released/${name}`, "utf8");
const REWORDED = { "flag nobody": "none" };
const RELEASED_LINKS = ["links-1.json", "links-1-panels.json"].flatMap((name) => JSON.parse(released(name)));

test("reload and Back keep the view", async ({ page }) => {
  await openExample(page, "twenty");
  await type(thresholdField(page), "0.75");
  await linkOf(page);
  await page.reload();
  await expectCounts(page, 4, 4, 1, 11);
  await open(page, { "mine.csv": FOUR_ROWS });
  await expectCounts(page, 2, 0, 1, 1);
  await linkOf(page);
  await page.goBack();
  await expectCounts(page, 4, 4, 1, 11);
  await page.goForward();
  await expectCounts(page, 2, 0, 1, 1);
});

test("a link to a private file holds its settings and none of its rows", async ({ page }) => {
  const file = {
    "mine.csv": "id,label,score\nsecret,1,0.912345\nb,0,0.712345\nc,1,0.612345\nd,0,0.112345\n",
  };
  await open(page, file);
  await expectCounts(page, 2, 0, 1, 1);
  await type(thresholdField(page), "0.8");
  const link = await linkOf(page);
  const held = Buffer.from(new URLSearchParams(link.split("#")[1]).get("state"), "base64url").toString();
  expect(held).toContain("mine.csv");
  expect(held).not.toMatch(/secret|12345/);
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByText("This link holds the settings for")).toContainText("mine.csv");
  await open(page, file);
  await expectCounts(page, 1, 1, 0, 2);
});

test("stored names go to their own models", async ({ page }) => {
  const [good, poor] = ["label,s\n1,.9\n0,.2\n1,.8\n0,.1\n", "label,s\n1,.9\n0,.7\n1,.6\n0,.1\n"];
  const reloaded = async (first, second) => {
    await open(page, first);
    await expect(page.locator(".source")).toContainText(Object.keys(first)[0]);
    await linkOf(page);
    await page.reload();
    await expect(page.getByText("This link holds the settings for")).toBeVisible();
    await open(page, second);
  };
  const models = page.locator(".models li");
  await reloaded({ "good.csv": good, "poor.csv": poor }, { "poor.csv": poor, "good.csv": good });
  await expect(models).toHaveText([/good.*1.000/, /poor.*0.750/]);
  await reloaded({ "mine.csv": FOUR_ROWS }, { "mine.csv": FOUR_ROWS.replace("a,b", "b,a") });
  await expect(models).toHaveText([/b.*0.750/, /a.*1.000/]);
  await expect(page.locator(".models .selected .name")).toHaveText("a");
});

test("a broken link gives a message and the usual view", async ({ page, host }) => {
  await slider(page).press("Home");
  const link = await linkOf(page);
  const [start, state] = link.split("state=");
  const json = Buffer.from(state, "base64url").toString();
  const withState = (from, to) =>
    `${start}state=${Buffer.from(json.replace(from, to)).toString("base64url")}`;
  for (const broken of [
    link.slice(0, -40),
    link.replace("v=1", "v=9"),
    withState('"selected":0', '"selected":7'),
    withState('"zoom":[0,1]', '"zoom":"wide"'),
    `${host.url}#v=1&page=nowhere`,
  ]) {
    await page.goto("about:blank");
    await page.goto(broken);
    await expect(page.getByRole("alert")).toContainText("damaged");
    // A link that still names its example shows that one.
    await expect(value(page, "tp")).toHaveText(
      broken.length > link.length - 10 && broken.includes("v=1") ? "127" : "71",
    );
  }
});

blankTest("?embed shows only the live panels", async ({ page, host }) => {
  await page.goto(`${host.url}?embed`);
  await slider(page).press("Home");
  await expect(value(page, "tp")).toHaveText("80");
  for (const name of ["Export", "How it was read"]) await expect(button(page, name)).toBeHidden();
  await expect(tab(page, "Compare")).toBeHidden();
  await button(page, "List the false positives").click();
  await expect(page.getByLabel("Rows in this cell")).toContainText("line");
  await tab(page, "Threshold").click();
  await expect(page.locator(".curve-chart")).toBeVisible();
});

test("a saved file works from disk with no network, and can be saved again", async ({
  page,
  context,
}, info) => {
  const name = "</script><b>a";
  await open(page, { "mine.csv": FOUR_ROWS.replace(",a,", `,${name},`) });
  await expectCounts(page, 2, 0, 1, 1);
  await type(thresholdField(page), "0.8");
  for (const copy of ["first.html", "second.html"]) {
    await exportFor(page, "slide");
    await expect(page.getByRole("dialog")).toContainText("It contains every row");
    writeFileSync(info.outputPath(copy), await saved(page, "Save as one HTML file"));
    await context.setOffline(true);
    await page.goto(pathToFileURL(info.outputPath(copy)).href);
    await expectCounts(page, 1, 1, 0, 2);
  }
  await slider(page).press("Home");
  await tab(page, "Compare").click();
  await expect(value(page, "comparison")).toContainText(name);
  await open(page, { "packed.gz": gzipSync("label,score\n1,0.9\n0,0.2\n0,0.1\n") });
  await expectCounts(page, 1, 0, 0, 2);
  await open(page, { "book.xls": readFileSync(`${ROOT}/tests/fixtures/container-kinds/merged.xls`) });
  await expect(page.locator(".source")).toContainText("book.xls 4 rows");
});

quickTest("a saved file of format 1 is restored, and nothing in it runs", async ({ page }) => {
  const trap = "<script>window.ran = 1</script><img src=trap onerror='window.ran = 1'>";
  await open(page, { "analysis.html": released("saved-1.html") + trap });
  await expectCounts(page, 1, 1, 0, 2);
  await expect(page.locator(".models")).toContainText("Größe");
  await expect(page.getByLabel("Goal")).toHaveValue("max-fpr");
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await open(page, { "cut.html": released("saved-1.html").replace(/"gzip":"..../, '"gzip":"') });
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expectCounts(page, 1, 1, 0, 2);
});

quickTest("a saved file of format 1 keeps its roles, names and panel", async ({ page }) => {
  await open(page, { "analysis.html": released("saved-1-compare.html") });
  await expect(value(page, "where")).toBeAttached();
  await unfoldAll(page);
  await expect(value(page, "mcnemar")).toHaveText(RELEASED_LINKS.at(-1).texts.mcnemar);
  await expect(page.getByLabel("pointwise bands")).toBeChecked();
});

for (const { about, file, link, texts, fields } of RELEASED_LINKS) {
  blankTest(`a link of version 1 opens: ${about}`, async ({ page, host }) => {
    await page.goto(host.url + link);
    if (file) {
      await expect(page.getByText("This link holds the settings for")).toBeVisible();
      await open(page, { [file]: readFileSync(`${ROOT}/tests/golden/inputs/${file}`) });
    }
    await expect(
      page.locator(file ? `.source:has-text("${file}")` : ".view:not(.first-picture), .stage"),
    ).toBeVisible();
    await unfoldAll(page);
    for (const [name, text] of Object.entries(texts))
      await expect(value(page, name).first()).toContainText(text);
    // A stored pair is now the baseline and the challenger. The text of McNemar's test names both.
    const { Pair, ...others } = fields;
    if (Pair)
      await expect(page.getByLabel("Baseline", { exact: true })).toHaveJSProperty(
        "selectedIndex",
        Number(Pair[0]),
      );
    for (const [label, text] of Object.entries(others))
      await expect(page.getByLabel(label, { exact: true })).toHaveValue(REWORDED[text] ?? text);
    await expect(page.getByRole("alert")).toBeHidden();
  });
}
