// Each question has one view, which fills the window and opens with its answer.
import {
  asCsv,
  blankTest,
  button,
  expect,
  expectCounts,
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
  unfoldAll,
  value,
} from "./site.js";

const ANSWERS = {
  Threshold: /^new score finds \d+ of \d+ default cases, with \d+ false alarms\.$/,
  Validate: /^Held-out samples give TPR [\d.]+% to [\d.]+% and FPR [\d.]+% to [\d.]+%\.$/,
  Compare: /^old score is worse than new score\.$/,
  Calibration: /^The (probabilities|intercept) .* new score .*\.$/,
  Groups: /^[TF]PR differs: [\d.]+% for south against [\d.]+% for the rest\.$/,
  Rows: /^new score misses \d+ of \d+ default cases\.$/,
};

async function show(page, name) {
  await tab(page, name).click();
  await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

/** Returns the texts that are cut off, or that reach past the window. A table may scroll, but must not need to. */
function cutOff() {
  const parts = [
    ...document.querySelectorAll(".view :is(.meaning, .clipped, .count, .wide, .headline, .metrics)"),
  ];
  const isCut = (part) => {
    const [own, cell] = [part.getBoundingClientRect(), part.closest("td")?.getBoundingClientRect()];
    const spills =
      cell && [...part.children].some((child) => child.getBoundingClientRect().right > cell.right);
    return spills || own.right > innerWidth || part.scrollWidth > part.clientWidth + 1;
  };
  return parts.filter((part) => part.checkVisibility() && isCut(part)).map((part) => part.textContent);
}

test("each view opens with its answer, has tall pictures, and keeps the documented hooks", async ({
  page,
}) => {
  await openExample(page, "loans");
  await expect(page.getByRole("tab")).toHaveText(Object.keys(ANSWERS));
  for (const [width, height] of [
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    for (const [name, answer] of Object.entries(ANSWERS)) {
      await show(page, name);
      await expect(page.locator(".headline")).toHaveText(answer);
      for (const picture of await page.locator(".view :is(.chart:not(.key), .cell-rows .wide)").all()) {
        await expect(picture, name).toBeInViewport({ ratio: 0.999 });
        expect((await picture.boundingBox()).height, name).toBeGreaterThanOrEqual(300);
      }
      const footer = await page.locator(".footer").boundingBox();
      expect(Math.abs(footer.y + footer.height - height), `${name} fills ${width}`).toBeLessThan(10);
      for (const hook of [
        slider(page),
        thresholdField(page),
        ...["tp", "fn", "fp", "tn"].map((cell) => value(page, cell)),
      ])
        await expect(hook, name).toBeInViewport();
      await expect(value(page, "auc")).toHaveCount(2);
    }
  }
});

test("on a phone, the slider is in view with each picture", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await openExample(page, "loans");
  for (const name of Object.keys(ANSWERS)) {
    await show(page, name);
    for (const picture of await page.locator(".view :is(.chart:not(.key), .matrix)").all()) {
      await picture.evaluate((node) => node.scrollIntoView({ block: "center" }));
      await expect(slider(page), name).toBeInViewport({ ratio: 0.99 });
    }
  }
});

test("six-digit counts and the measures of calibration are whole at every width", async ({ page }) => {
  const rows = [0.1, 0.3, 0.6, 0.9].flatMap((score) =>
    [0, 1].map((label) => [label, score, score ** 2, label ? 400_000 * score : (300_000 * (1 - score)) | 0]),
  );
  await open(page, { "counts.csv": asCsv("label,candidate,production,count", rows) });
  await expect(value(page, "tp")).toHaveText("600000");
  for (const width of [390, 820, 1280, 1920]) {
    await page.setViewportSize({ width, height: 900 });
    for (const name of ["Threshold", "Compare", "Calibration"]) {
      await show(page, name);
      if (name === "Calibration") await unfoldAll(page);
      await expect.poll(() => page.evaluate(cutOff), `${name} at ${width}`).toEqual([]);
    }
  }
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 820, height: 1180 },
  { width: 390, height: 844 },
]) {
  blankTest(
    `nothing shifts at ${viewport.width} px when the viewer and the core arrive`,
    async ({ page, host }) => {
      let release;
      const gate = new Promise((resolve) => {
        release = resolve;
      });
      await page.setViewportSize(viewport);
      await page.route("**/viewer_bg-*.wasm", (route) => gate.then(() => route.continue()));
      await page.goto(host.url);
      await page.locator(".first-picture").waitFor();
      const places = async () => {
        const boxes = await Promise.all(
          [".tabs", ".headline", ".score-chart", ".slider", ".curve-chart"].map((part) =>
            page.locator(part).boundingBox(),
          ),
        );
        return boxes.flatMap((box) => Object.values(box).map(Math.round));
      };
      const [before, answer] = [await places(), await page.locator(".headline").textContent()];
      release();
      await expectCounts(page, 71, 9, 23, 97);
      await expect.poll(() => page.workers().length).toBe(1);
      expect(await places()).toEqual(before);
      await expect(page.locator(".headline")).toHaveText(answer);
    },
  );
}

test("the arrow keys move along the tabs, and Back returns to the last view with the latest threshold", async ({
  page,
}) => {
  await openExample(page, "twenty");
  const recorded = (entries) => expect.poll(() => page.evaluate(() => history.length)).toBe(entries);
  await recorded(3);
  await tab(page, "Threshold").press("ArrowLeft");
  await expect(tab(page, "Rows")).toBeFocused();
  await expect(tab(page, "Threshold")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Rows in this cell")).toContainText("line");
  await recorded(4);
  await type(thresholdField(page), "0.75");
  await expectCounts(page, 4, 4, 1, 11);
  await expect.poll(() => stateInAddress(page)).toContain("0.75");
  await page.goBack();
  await expect(page.getByRole("tabpanel", { name: "Threshold" })).toBeVisible();
  await expectCounts(page, 4, 4, 1, 11);
  await page.goBack();
  await expect(page.locator(".source")).toContainText("biopsies.csv");
  await page.goForward();
  await expectCounts(page, 4, 4, 1, 11);
  await page.goForward();
  await expect(page.getByRole("tabpanel", { name: "Rows" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("tabpanel", { name: "Rows" })).toBeVisible();
});

quickTest("a very long text shows its start, and opens", async ({ page }) => {
  await open(page, {
    "notes.csv": `label,score,note\n1,0.2,${"a long complaint ".repeat(99)}END\n1,0.1,worst\n0,0.05,x\n`,
  });
  await expect(page.locator(".source")).toContainText("notes.csv");
  await button(page, "List the false negatives").click();
  const notes = page.getByLabel("Rows in this cell").locator("td:last-child");
  await expect(notes).toHaveText(["worst", /^a long complaint.{150,230}… More$/]);
  await button(page, "More").click();
  await expect(notes.last()).toContainText("END");
});

test("Export asks for its purpose, shows only that, and its figure carries the font", async ({ page }) => {
  await tab(page, "Rows").click();
  await button(page, "Export").click();
  const signs = {
    paper: "Copy for Word",
    decision: "Save as text",
    slide: "Copy the link",
    program: "Report, JSON",
  };
  await expect(page.getByRole("dialog").getByRole("button")).toHaveText(["Close"]);
  for (const name of Object.keys(signs)) {
    await purpose(page, name);
    for (const [other, sign] of Object.entries(signs))
      await expect(button(page, sign)).toHaveCount(Number(other === name));
  }
  await expect(page.getByLabel("The start of the report")).toHaveValue(/"auc": 0\.73/);
  await purpose(page, "decision");
  await expect(page.getByLabel("Decision report", { exact: true })).toHaveValue(
    /^# Should concavity error replace/,
  );
  expect(String(await saved(page, "Save as text"))).toMatch(/127 \/ 85.*Verdict: These data cannot tell/s);
  await purpose(page, "paper");
  const svg = String(await saved(page, "Save SVG"));
  const loadedFonts = () =>
    document.fonts.ready.then((fonts) => [...fonts].filter(({ status }) => status === "loaded").length);
  expect(await page.evaluate(loadedFonts)).toBe(1);
  await page.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);
  expect(await page.evaluate(loadedFonts)).toBe(1);
});
