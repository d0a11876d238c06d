// Every view has no axe violation, in light on a laptop and in dark on a 360-pixel phone, and never scrolls sideways.
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  expect,
  open,
  openExample,
  purpose,
  slider,
  tab,
  test,
  unfold,
  unfoldAll,
  value,
} from "./site.js";

const view = (name, sign) => async (page) => {
  await tab(page, name).click();
  await expect(page.getByRole("tabpanel", { name })).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  await unfoldAll(page);
  await expect(page.locator(".view")).toContainText(sign);
};
const exported = (name, sign) => async (page) => {
  await purpose(page, name);
  await expect(button(page, sign)).toBeEnabled();
};
const address = (fields, sign) => async (page) => {
  await page.evaluate((hash) => location.assign(hash), `#v=1&${fields}`);
  await expect(page.locator("main")).toContainText(sign);
};
const lesson = (id, step, sign) => address(`page=lesson&lesson=${id}&step=${step}`, sign);

const JOURNEYS = {
  "the explorer": {
    options: (page) => unfold(page, "Options"),
    reading: async (page) => {
      await page.keyboard.press("Escape");
      await button(page, "How it was read").click();
    },
    choose: async (page) => {
      await button(page, "How it was read").click();
      await button(page, "Choose a threshold").click();
      await page.getByLabel("Goal").selectOption("cost");
    },
    threshold: async (page) => {
      await unfold(page, "Two thresholds");
      await view("Threshold", "501 thresholds")(page);
    },
    validate: view("Validate", "held-out"),
    compare: view("Compare", "McNemar"),
    calibration: view("Calibration", "Brier score"),
    "no groups": view("Groups", "For whom"),
    rows: view("Rows", "line"),
    groups: async (page) => {
      await openExample(page, "loans");
      await view("Groups", "Against north")(page);
    },
    export: async (page) => {
      await button(page, "Export").click();
      await expect(page.getByRole("dialog")).toBeVisible();
    },
    paper: exported("paper", "Copy the text"),
    decision: exported("decision", "Copy the summary"),
    slide: exported("slide", "Copy the link"),
    program: exported("program", "Report, JSON"),
  },
  "classes, questions and lessons": {
    classes: (page) => openExample(page, "digits"),
    question: async (page) => {
      await open(page, { "unclear.csv": "sick,smoker,score\ny,y,0.9\nn,n,0.2\ny,n,0.4\n" });
      await page.getByLabel("Role of smoker").waitFor();
    },
    list: async (page) => {
      await button(page, "Dismiss").click();
      await address("page=learn", "Estimation lab")(page);
    },
    help: address("page=help", "Receiver operating"),
    slips: lesson("weights", "slips", "Show the answer"),
    sketch: lesson("tour", "curve", "Sketch your guess"),
    pairs: lesson("auc", "area", "pairs shaded"),
    costs: lesson("costs", "door", "Secure door"),
    digits: lesson("classes", "rest", "How well is the 8"),
    learning: lesson("learning", "level", "Trained on"),
    sandbox: address("page=sandbox", "Separation"),
    lab: address("page=lab", "Holdout: accuracy"),
  },
};

for (const [colorScheme, viewport] of [
  ["light", { width: 1280, height: 720 }],
  ["dark", { width: 360, height: 740 }],
]) {
  test.describe(`${colorScheme}, ${viewport.width} wide`, () => {
    test.use({ colorScheme, viewport });
    for (const [name, views] of Object.entries(JOURNEYS)) {
      test(name, async ({ page }) => {
        for (const [view, reach] of Object.entries(views)) {
          await reach(page);
          const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] });
          const { violations } = await axe.setLegacyMode().analyze();
          const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
          expect.soft(faults, view).toEqual([]);
          const widest = () =>
            Math.max(
              ...[...document.querySelectorAll("html, dialog")].map(
                (box) => box.scrollWidth - box.clientWidth,
              ),
            );
          expect.soft(await page.evaluate(widest), view).toBe(0);
        }
      });
    }
  });
}

test("the keyboard alone reaches the slider, which speaks its counts, and a goal", async ({ page }) => {
  const tabTo = async (target) => {
    for (
      let press = 0;
      press < 60 && !(await target.evaluate((node) => node === document.activeElement));
      press++
    )
      await page.keyboard.press("Tab");
    await expect(target).toBeFocused();
  };
  await tabTo(button(page, "Choose a threshold"));
  await page.keyboard.press("Enter");
  await tabTo(slider(page));
  await page.keyboard.press("Home");
  await expect(slider(page)).toHaveAttribute("aria-valuetext", /212 of 212 malignant.*357 of 357 benign/);
  await tabTo(page.getByLabel("Goal"));
  await page.keyboard.press("ArrowDown");
  await expect(value(page, "answer").first()).toContainText("TPR at least 90%");
});
