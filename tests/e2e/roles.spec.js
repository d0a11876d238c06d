// The page shows how it read a file, and asks where the evidence is weak.
import {
  asCsv,
  button,
  expect,
  expectCounts,
  open,
  openExample,
  quickTest,
  tab,
  test,
  unfold,
  value,
} from "./site.js";

const TRUTH = { "truth.csv": "id,label\na,1\nb,0\nc,1\nd,0" };
const SCORES = { "forest.csv": "id,forest\nd,.1\nc,.6\nb,.7\na,.9" };
const selected = (page) => page.locator(".models .selected .name");

function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

function wide() {
  const markers = Array.from({ length: 16 }, (_, at) => at);
  const rows = Array.from({ length: 40 }, (_, row) => [
    30 + ((row * 7) % 40),
    row % 2,
    ...markers.map((at) => 2 + ((row * (at + 3)) % 11) + (row % 2) * 4),
  ]);
  return { "clinic.csv": asCsv(["age", "outcome", ...markers.map((at) => `m${at}`)], rows) };
}

quickTest("a wide table is confirmed once, and one click keeps one score", async ({ page }) => {
  await open(page, wide());
  await expect(value(page, "auc")).toHaveCount(17);
  await expect(selected(page)).not.toHaveText("age");
  await button(page, "Keep only m5").click();
  await expect(page.locator(".models .name")).toHaveText(["m5"]);
  await button(page, "They are right").click();
  await expect(page.getByRole("region", { name: "Check the columns" })).toBeHidden();
});

quickTest("quick changes of role all stick", async ({ page }) => {
  await open(page, wide());
  await expect(value(page, "auc")).toHaveCount(17);
  await page.evaluate(() => {
    for (const name of ["age", "m0", "m1"]) {
      const select = document.querySelector(`[aria-label="Role of ${name}"]`);
      select.value = "unused";
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
  await expect(value(page, "auc")).toHaveCount(14);
});

quickTest("the page opens on a model's output, and lists the features", async ({ page }) => {
  await open(page, { "f.csv": "age,label,churn_proba\n50,1,.9\n40,0,.7\n60,1,.6\n30,0,.1" });
  await expect(selected(page)).toHaveText("churn_proba");
  await page.getByLabel("Add a feature as a model").selectOption("age");
  await expect(page.getByRole("img", { name: /^ROC curve/ })).toHaveAccessibleName(/age: AUC 1.000/);
});

quickTest("files come one at a time, and a drop can add to the analysis", async ({ page }) => {
  await open(page, TRUTH);
  await expect(page.getByRole("alert")).toContainText("no column of scores");
  await open(page, SCORES);
  await expect(value(page, "auc")).toHaveText(["0.750"]);
  await drop(page, { "linear.csv": "id,linear,alarm\nd,.1,1\nc,.8,0\nb,.2,0\na,.9,1" });
  await button(page, "Add to this analysis").click();
  await expect(value(page, "auc")).toHaveText(["0.750", "1.000", "0.500"]);
  await open(page, SCORES);
  await open(page, TRUTH, "Add the other file");
  await expect(value(page, "auc")).toHaveText(["0.750"]);
});

quickTest("an unclear outcome can be left out", async ({ page }) => {
  await open(page, {
    "f.csv": "sex,biopsy,s\nF,malignant,.9\nM,benign,.7\nM,malignant,.6\nF,benign,.1\nF,unclear,.5",
  });
  await button(page, "Leave out unclear").click();
  await expectCounts(page, 2, 0, 1, 1);
});

quickTest("words are put in order on the page", async ({ page }) => {
  await open(page, { "f.csv": "y,s,triage\n0,.1,green\n0,.7,orange\n1,.6,yellow\n1,.9,red" });
  await button(page, "How it was read").click();
  await page.getByLabel("Role of triage").selectOption("Score");
  await expect(page.getByRole("alert")).toContainText("order of the words");
  await button(page, "Swap orange and yellow").click();
  await button(page, "Use this order").click();
  await expect(value(page, "auc")).toHaveText(["0.750", "0.750"]);
  await expect(page.getByLabel("Warnings")).toContainText("green = 1, yellow = 2, orange = 3, red = 4");
});

quickTest("sorted cohorts are unpaired until the user pairs them", async ({ page }) => {
  await open(page, { "a.csv": "y,s\n1,.9\n1,.6\n0,.7\n0,.1", "b.csv": "y,s\n1,.4\n1,.8\n0,.5\n0,.6" });
  await expect(page.getByLabel("Warnings")).toContainText("compared as unpaired");
  await tab(page, "Compare").click();
  await expect(value(page, "comparison")).toContainText("unpaired DeLong");
  await unfold(page, "Settings");
  await page.getByLabel("The models' cases").selectOption("true");
  await expect(value(page, "comparison")).toContainText(" paired DeLong");
});

test("the table of counts opens on faulty parts, and its earlier links on sound ones", async ({
  page,
  host,
}) => {
  await openExample(page, "parts");
  await expect(page.getByLabel("Positive class")).toHaveValue("faulty");
  await expect(page.getByLabel("Warnings").getByText(/taken as|below the/)).toHaveCount(0);
  const stored = {
    example: "parts",
    sheets: {},
    choices: {},
    view: {},
    layout: {},
    files: [],
    models: ["parts.csv:quality"],
  };
  await page.goto(
    `${host.url}#v=1&page=explore&state=${Buffer.from(JSON.stringify(stored)).toString("base64url")}`,
  );
  await expect(page.getByLabel("Positive class")).toHaveValue("sound");
});

quickTest("a thousand classes open, and one can be set against the rest", async ({ page }) => {
  const rows = Array.from({ length: 3000 }, (_, row) => [row % 1000, (row + Number(row >= 2250)) % 1000]);
  await open(page, { "many.csv": asCsv("label,pred", rows) });
  await expect(value(page, "class-accuracy")).toContainText("75.0%");
  await button(page, "999").click();
  await expectCounts(page, 2, 1, 1, 2996);
});
