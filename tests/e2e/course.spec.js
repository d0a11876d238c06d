// These journeys are a lecturer's: docs/teach.md from start to end, and their own material.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  asCsv,
  blankTest,
  button,
  expect,
  manyRows,
  open,
  ROOT,
  saved,
  thresholdField,
  type,
  value,
} from "./site.js";

const released = (name) => readFileSync(`${ROOT}/tests/fixtures/released/${name}`, "utf8");
const link = (page, name) => page.getByRole("link", { name, exact: true });
const shownLink = (page) => page.getByLabel("Link", { exact: true });
/** This is the example lesson of the docs, whose data is in a file of its own. */
const TRIAGE = /```json\n(.*?)```/s.exec(readFileSync(`${ROOT}/docs/lessons.md`, "utf8"))[1];
const WARD = "label,score\n1,0.9\n0,0.7\n1,0.6\n0,0.1\n";

async function expectTriage(page) {
  await type(thresholdField(page), "0.9");
  await expect(page.locator(".answer")).toHaveText("Recall falls from 100.0% to 50.0%.");
}

blankTest("a clicker presents the lecture from start to end", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${host.url}#v=1&page=learn`);
  await link(page, "Course pack").click();
  await expect(value(page, "length")).toHaveText("36 steps, about 45 minutes");
  const headings = await page.locator(".chosen a").allTextContents();
  await link(page, "Present").click();
  for (const [at, heading] of headings.entries()) {
    await expect(page.locator(".question")).toHaveText(heading);
    const isHere = () =>
      page.evaluate(
        (step) => document.querySelector(".steps [aria-current=step]").textContent === step,
        `${at + 1}`,
      );
    for (let presses = 0; !(await page.locator(".answered, .remember").count()); presses++) {
      expect([presses < 10, await isHere()], heading).toEqual([true, true]);
      await page.keyboard.press("PageDown");
    }
    await page.keyboard.press("PageDown");
  }
  await expect(page.locator(".remember li")).toHaveCount(3);
});

blankTest(
  "a playlist is picked and ordered, and gives a link, a file, a handout and a quiz",
  async ({ page, host }) => {
    const [title, rows] = ["<img src=x> & week 1", page.locator(".chosen a")];
    await page.goto(`${host.url}#v=1&page=teach`);
    await button(page, "Five minutes").click();
    await expect(value(page, "length")).toHaveText("6 steps, about 5 minutes");
    for (const heading of [/Remove: A test gives/, /Remove: A threshold turns/, /Remove: Two rates/])
      await button(page, heading).click();
    await page.locator("summary", { hasText: "Why accuracy" }).click();
    await page.getByLabel(/^Check: accuracy/).check();
    await button(page, /Move up: Check/).click();
    await page.keyboard.press("Enter");
    await button(page, /Remove: What/).click();
    await expect(rows).toHaveCount(3);
    await page.goBack();
    await expect(rows).toHaveCount(4);
    await page.getByLabel("Title").fill(title);
    const steps = ["tour/curve", "accuracy/check", "tour/area", "tour/remember"];
    expect(JSON.parse(await saved(page, "Save the playlist"))).toEqual({ playlist_format: 1, title, steps });

    await link(page, "Handout").click();
    await expect(page.locator(".handout .headline")).toHaveText(title);
    await expect(page.locator(".handout section h2")).toHaveText([
      /^1. Each/,
      /^2. Check/,
      /^3. The area/,
      /^4. What/,
      /^Answers/,
    ]);
    await expect(page.locator(".handout section").nth(1)).not.toContainText("99.0%");
    await expect(page.locator(".handout section").last()).toContainText("99.0%");
    await link(page, "Question bank").click();
    await type(page.getByLabel("Variants"), "2");
    const bank = String(await saved(page, "Save as Moodle XML"));
    expect([bank.split("<questiontext").length - 1, bank.includes("<img src=x")]).toEqual([30, false]);
    expect(bank).toContain("top/&amp;lt;img src=x> &amp;amp; week 1/");
    await page.goBack();
    await expect(page.locator(".handout .headline")).toHaveText(title);
    await page.goBack();
    await expect(rows).toHaveCount(4);
    await page.reload();
    await expect(rows).toHaveText([/^Each/, /^Check/, /^The area/, /^What/]);

    await open(page, { "all.json": released("playlist-1.json") });
    await expect(value(page, "of")).toHaveText("of 85");
    const playlist = (change) => JSON.stringify({ playlist_format: 1, title, steps, ...change });
    for (const [text, message] of [
      [playlist({ steps: ["roc/tie", "roc/ty"] }), /^bad.json, step 2: the lesson "roc" has no step "ty"/],
      [playlist({ steps: ["roc/tie", "roc/tie"] }), /^bad.json, step 2: .* is also step 1/],
      [playlist({ steps: [7] }), /^bad.json, step 1: a step is written as/],
      [playlist({ playlist_format: 2 }), /newest format/],
      [playlist({ playlist_format: undefined }), /playlist lacks the field "playlist_format"/],
      [playlist().slice(0, -3), /^bad.json: this is not valid JSON/],
    ]) {
      await open(page, { "bad.json": text });
      await expect(page.getByRole("alert")).toHaveText(message);
    }
  },
);

blankTest(
  "an error in an address stays, although the first example opens behind it",
  async ({ page, host }) => {
    for (const [hash, message] of [
      ["lesson&from=course/missing.json", /^course\/missing.json: .*could not be fetched/],
      ["lesson&lesson=nope", /no lesson "nope"/],
      ["lesson&lesson=roc&step=nope", /no step "nope"/],
      ["lesson&playlist=eyJwbGF5", /cut off/],
      ["lesson&from=-&files=mine.json", /^mine.json: .*Open that file again/],
      ["sandbox&state=e30", /damaged/],
    ]) {
      await page.goto("about:blank");
      await page.goto(`${host.url}#v=1&page=${hash}`);
      await page.waitForFunction(() => history.state?.explorer);
      await expect(page.getByRole("alert")).toHaveText(message);
    }
    expect(page.errors.splice(0)).toEqual([expect.stringContaining("404")]);
  },
);

blankTest(
  "an own lesson asks for its data, and survives another lesson, a reload, a link and a saved file",
  async ({ page, host }, info) => {
    await page.goto(`${host.url}#v=1&page=learn`);
    await open(page, { "triage.json": TRIAGE }, "Open a lesson file");
    await expect(page.getByRole("alert")).toHaveText(
      /^triage.json: this lesson needs its data file, ward.csv/,
    );
    expect(page.errors.splice(0)).toEqual([expect.stringContaining("404")]);
    await open(page, { "ward.csv": WARD });
    await expectTriage(page);
    await link(page, "Next").click();
    await open(page, { "second.json": released("lesson-2.json") });
    await expect(page.locator(".question")).toHaveText("Each patient is one step");
    await page.goBack();
    await expect(page.locator(".remember li")).toBeVisible();
    await page.reload();
    await expect(page.locator(".remember li")).toHaveText("Fewer false alarms cost more misses.");

    await open(page, { "ward.csv": WARD.replace("1,0.6", "0,0.6"), "both.json": TRIAGE });
    await expect(page.locator(".result")).toHaveText("=100.0%");
    await open(page, { "both.json": TRIAGE.replace("{tpr}", "{tprr}") });
    await expect(page.getByRole("alert")).toContainText("tprr");
    await button(page, "Return to the version that opened").click();
    await expect(page.locator(".result")).toBeVisible();
    await open(page, { "ward.csv": WARD });
    await expect(page.locator(".formulas")).toContainText("22+0");
    await expectTriage(page);
    await button(page, "Export").click();
    await expect(page.getByText("It does not hold the lesson")).toBeVisible();
    await expect(shownLink(page)).not.toHaveValue(/rows=/);
    await page.getByLabel("Put the lesson and its data in the link").check();
    await expect(shownLink(page)).toHaveValue(/rows=/);
    const [address, file] = [await shownLink(page).inputValue(), info.outputPath("lessons.html")];
    writeFileSync(file, await saved(page, "Save as one HTML file"));
    const elsewhere = await page.context().newPage();
    for (const url of [address, pathToFileURL(file).href]) {
      await elsewhere.goto(url);
      await expectTriage(elsewhere);
    }
    await elsewhere.goto(host.url + released("link-1-lesson.txt").trim());
    await expectTriage(elsewhere);
    await elsewhere.goto(`${host.url}#v=1&page=help`);
    await elsewhere
      .getByLabel("Open files")
      .setInputFiles(`${ROOT}/tests/fixtures/released/saved-1-lesson.html`);
    await expectTriage(elsewhere);
  },
);

blankTest(
  "own points survive Present, Escape and a reload, and a link says that it lacks them",
  async ({ page, host }) => {
    await page.goto(`${host.url}#v=1&page=boundaries`);
    const moons = await value(page, "aucs").textContent();
    await page.getByLabel("Data", { exact: true }).selectOption("own");
    await open(page, { "mine.csv": asCsv("label,a,b", manyRows(200, 2)) }, "Choose a file");
    await expect(value(page, "aucs")).not.toHaveText(moons);
    const own = await value(page, "aucs").textContent();
    for (const act of [
      () => link(page, "Present").click(),
      () => page.keyboard.press("Escape"),
      () => page.reload(),
    ]) {
      await act();
      await expect(page.getByText("mine.csv.")).toBeVisible();
      await expect(value(page, "aucs")).toHaveText(own);
    }
    expect(page.url().length).toBeLessThan(2000);
    const elsewhere = await page.context().newPage();
    await elsewhere.goto(page.url());
    await expect(elsewhere.getByRole("alert")).toContainText("points from your own file");
  },
);

blankTest.describe("without JavaScript", () => {
  blankTest.use({ javaScriptEnabled: false });

  blankTest(
    "each lesson has a static page under the sub-path, which the sitemap lists",
    async ({ page, host }) => {
      const lessons = readdirSync(`${ROOT}/www/lessons`).map((name) =>
        JSON.parse(readFileSync(`${ROOT}/www/lessons/${name}`)),
      );
      const sitemap = readFileSync(`${ROOT}/dist/sitemap.xml`, "utf8");
      for (const { id, steps } of lessons) {
        const [html, png] = ["index.html", "preview.png"].map((name) =>
          readFileSync(`${ROOT}/dist/learn/${id}/${name}`),
        );
        expect(sitemap).toContain(`/learn/${id}/</loc>`);
        expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
        for (const step of steps)
          expect(String(html)).toContain(
            `href="../../#v=1&amp;page=lesson&amp;lesson=${id}&amp;step=${step.id}"`,
          );
        expect(String(html).replace(/<[^>]*>/g, "")).not.toMatch(/[{}…]|undefined|NaN/);
      }
      await page.setViewportSize({ width: 390, height: 664 });
      await page.goto(host.url);
      await link(page, "The lessons").click();
      await link(page, "ROC in five minutes").click();
      await expect(page).toHaveTitle("ROC in five minutes · ROC Explorer");
      await expect(page.locator('[property="og:description"]')).toHaveAttribute("content", lessons[0].about);
      await expect(page.locator("figure svg")).toHaveCount(5);
      await expect(page.locator(".formulas p").first()).toHaveText("TPR=TPTP+FN=88+0=100.0%");
      await expect(page.locator(".solution").last()).toContainText("79.5 of 96 pairs");
      expect((await page.locator("figure").last().boundingBox()).width).toBeLessThan(390);
      await page.getByRole("link", { name: "Try it live: step 3" }).click();
      await expect(page).toHaveURL(`${host.url}#v=1&page=lesson&lesson=tour&step=rates`);
    },
  );
});
