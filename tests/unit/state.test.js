import { expect, test } from "vitest";
import { matchedFiles } from "../../www/state/linked-files.ts";
import { linkTo, routeOf } from "../../www/state/route.ts";
import {
  carriedOver,
  STARTING_LAYOUT,
  withModel,
  withRole,
  withSelected,
  withVisible,
} from "../../www/state/state.ts";
import {
  alignedSettings,
  fromStoredSettings,
  isStored,
  packed,
  toStoredSettings,
  toStoredState,
  unpacked,
} from "../../www/state/stored.ts";
import { evaluated, THREE_MODELS } from "./core.js";

const { query, summary, settings } = evaluated(THREE_MODELS);
const styles = ({ models }) => models.map(({ style }) => style);

test("hiding the selected model selects another, and the last visible model stays", () => {
  const withoutA = withVisible(settings, 0, false);
  expect([styles(withoutA), withoutA.selected]).toEqual([[null, 1, 2], 1]);
  const onlyC = withVisible(withoutA, 1, false);
  expect(withVisible(onlyC, 2, false)).toBe(onlyC);
  expect(styles(withSelected(onlyC, 1))).toEqual([null, 0, 2]);
});

test("a new evaluation keeps the names, thresholds and selection of the models that remain", () => {
  const old = withSelected(withModel(settings, 2, { name: "mine", threshold: { typed: "0.25" } }), 2);
  const next = evaluated(THREE_MODELS, { removed: ["a"] });
  const { models, selected } = carriedOver(next.settings, next.summary, old, summary);
  expect(models.map(({ name }) => name)).toEqual(["b", "mine"]);
  expect([selected, models[1].threshold]).toEqual([1, { typed: "0.25" }]);
});

test("another label forgets the positive class, and a column has one role", () => {
  const choices = withRole({ positive: "1", roles: [{ column: "a", role: "id" }] }, "a", "label");
  expect(choices).toEqual({ positive: null, roles: [{ column: "a", role: "label" }] });
});

test("settings are stored under the names of version 1, and come back whole", () => {
  const changed = { ...settings, link: "fpr", params: { ...settings.params, beta: 3 } };
  const stored = unpacked(packed(toStoredSettings(changed)));
  expect([stored.hold, stored.stakes.beta, stored.link, stored.params]).toEqual([
    "fpr",
    3,
    undefined,
    undefined,
  ]);
  expect(fromStoredSettings(stored, settings, query)).toEqual(changed);
});

test("any setting that a link lacks takes its default", () => {
  const stored = toStoredSettings(settings);
  for (const name of Object.keys(stored)) {
    const { [name]: _, ...rest } = stored;
    expect(fromStoredSettings(rest, settings, query), name).toEqual(settings);
    if (["stakes", "goal", "plan"].includes(name))
      expect(fromStoredSettings({ ...stored, [name]: {} }, settings, query), name).toEqual(settings);
  }
});

test("damaged settings are refused", () => {
  for (const damage of [{ selected: 3 }, { level: 1 }, { zoom: "wide" }, { models: [] }, { hold: "tight" }])
    expect(fromStoredSettings({ ...toStoredSettings(settings), ...damage }, settings, query)).toBeUndefined();
  const state = { example: null, sheets: {}, choices: {}, settings, layout: STARTING_LAYOUT };
  const stored = { ...toStoredState(state), files: ["a.csv"], models: ["a"] };
  expect([isStored(stored), isStored({ ...stored, layout: {} })]).toEqual([true, true]);
  for (const damage of [{ example: "none" }, { files: [1] }, { layout: { curve: "key" } }, { view: 3 }])
    expect(isStored({ ...stored, ...damage })).toBe(false);
});

test("a route survives its link, and an unknown link gives none", () => {
  const route = {
    page: "lesson",
    lesson: "a&b",
    step: "1",
    present: true,
    state: packed({ name: "Größe ?/+" }),
  };
  expect(routeOf(linkTo(route))).toEqual(route);
  expect(unpacked(route.state)).toEqual({ name: "Größe ?/+" });
  expect(["#v=2&page=learn", "#v=1&page=lesson", "#v=1&page=x"].map(routeOf)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("stored settings still fit when a later release finds one more model", () => {
  const old = evaluated(THREE_MODELS, { removed: ["b"] });
  const view = toStoredSettings(withSelected(withModel(old.settings, 1, { name: "mine" }), 1));
  const [models, keys] = [old.summary, summary].map((it) => it.models.map(({ key }) => key));
  const restored = fromStoredSettings(alignedSettings({ view, models }, keys, settings), settings, query);
  expect([styles(restored), restored.selected, restored.models[2].name]).toEqual([[0, null, 1], 2, "mine"]);
  expect(alignedSettings({ view, models: [models[0], "gone"] }, keys, settings)).toBeUndefined();
});

test("a link's settings follow its files to their new names", () => {
  const stored = {
    files: ["a.csv", "ab.csv"],
    models: ["a.csv:p", "ab.csv:p"],
    choices: { lower: ["ab.csv:p"] },
    sheets: { "a.csv": "S" },
  };
  const [files, renamed] = matchedFiles(stored, [{ name: "ab (1).csv" }, { name: "x.csv" }]);
  expect(files.map(({ name }) => name)).toEqual(["x.csv", "ab (1).csv"]);
  expect(renamed).toEqual({
    files: ["x.csv", "ab (1).csv"],
    models: ["x.csv:p", "ab (1).csv:p"],
    choices: { lower: ["ab (1).csv:p"] },
    sheets: { "x.csv": "S" },
  });
});
