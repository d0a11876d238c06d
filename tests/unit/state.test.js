import { expect, test } from "vitest";
import { carriedOver, recalled, remembered } from "../../www/state/carried.ts";
import { matchedFiles } from "../../www/state/linked-files.ts";
import { linkTo, routeOf } from "../../www/state/route.ts";
import { STARTING_LAYOUT, withModel, withRole, withSelected, withVisible } from "../../www/state/state.ts";
import { isStored, packed, toStoredState, unpacked } from "../../www/state/stored.ts";
import { alignedSettings, fromStoredSettings, toStoredSettings } from "../../www/state/stored-settings.ts";
import {
  allFollowGoal,
  withGoal,
  withPrespecified,
  withReplacedRestored,
} from "../../www/state/thresholds.ts";
import { evaluated, THREE_MODELS } from "./core.js";

const { query, summary, settings } = evaluated(THREE_MODELS);
const withThreshold = (settings, threshold) => query("with_threshold", settings, threshold);
const styles = ({ models }) => models.map(({ style }) => style);

test("hiding the selected model selects another, and the last visible model stays", () => {
  const withoutA = withVisible(settings, 0, false);
  expect([styles(withoutA), withoutA.selected]).toEqual([[null, 1, 2], 1]);
  const onlyC = withVisible(withoutA, 1, false);
  expect(withVisible(onlyC, 2, false)).toBe(onlyC);
  expect(styles(withSelected(onlyC, 1))).toEqual([null, 0, 2]);
});

test("a new evaluation keeps the names, thresholds and selection of the models that remain", () => {
  const old = withSelected(
    withModel(settings, 2, { name: "mine", threshold: { typed: "0.25" }, origin: "manual" }),
    2,
  );
  const next = evaluated(THREE_MODELS, { removed: ["a"] });
  const { models, selected } = carriedOver(
    { ...next, workbooks: [] },
    { settings: old, summary, workbooks: [] },
  );
  expect(models.map(({ name }) => name)).toEqual(["b", "mine"]);
  expect([selected, models[1].threshold]).toEqual([1, { typed: "0.25" }]);
});

const origins = ({ models }) => models.map(({ origin }) => origin);

const onSheet = (sheet) => [{ file: summary.models[0].key.split(":")[0], sheet }];

test("each class and each sheet keeps its own thresholds", () => {
  const first = {
    summary,
    workbooks: onSheet("2024"),
    settings: withPrespecified(withThreshold(settings, 0.2), 0, true),
  };
  const swapped = { ...evaluated(THREE_MODELS, { positive: "0" }), workbooks: onSheet("2024") };
  for (const other of [swapped, { summary, settings, workbooks: onSheet("2025") }]) {
    const [there, tasks] = recalled(remembered({}, first), { ...other, settings: carriedOver(other, first) });
    expect(origins(there)).toEqual(["default", "default", "default"]);
    const [back, left] = recalled(remembered(tasks, { ...other, settings: there }), { ...first, settings });
    expect([back.models, left]).toEqual([first.settings.models, {}]);
  }
});

test("adding a workbook keeps the thresholds of the other files", () => {
  const old = { summary, workbooks: [], settings: withThreshold(settings, 0.2) };
  const added = { summary, settings, workbooks: [{ file: "other.xlsx", sheet: "One" }] };
  expect(carriedOver(added, old).models).toEqual(old.settings.models);
});

test("a typed threshold can be brought back after a visit to another class, and after a link has ended", () => {
  const typed = withThreshold(settings, 0.3);
  const first = { summary, workbooks: [], settings: withGoal(typed) };
  const [back] = recalled(remembered({}, first), { ...first, settings: withGoal(settings) });
  expect(withReplacedRestored(back).models).toEqual(typed.models);
  const linked = query("linked_thresholds", { ...typed, link: "fpr" });
  const unlinked = query("linked_thresholds", { ...linked, link: null });
  expect(withReplacedRestored(unlinked).models).toEqual(typed.models);
});

test("two models are held at the goal only if neither has a threshold of its own", () => {
  const following = withGoal(withPrespecified(settings, 2, true));
  const mixed = withModel(following, 1, { origin: "manual" });
  expect([allFollowGoal(following, [0, 2]), allFollowGoal(mixed, [0, 1])]).toEqual([true, false]);
});

test("a goal spares a prespecified threshold, and the others can go back to theirs", () => {
  const own = withPrespecified(
    withModel(settings, 1, { threshold: { typed: "0.3" }, origin: "manual" }),
    2,
    true,
  );
  const following = query("linked_thresholds", withGoal(own));
  expect(origins(following)).toEqual(["goal", "goal", "prespecified"]);
  expect(following.models[1].threshold).toEqual({ observed: "0.7" });
  expect(withReplacedRestored(following)).toEqual(own);
  expect(fromStoredSettings(unpacked(packed(toStoredSettings(following))), settings, query)).toEqual(
    following,
  );
});

test("settings that were stored without origins get them", () => {
  const model = (threshold, more) => ({ name: "m", style: 0, threshold, ...more });
  const models = [
    model({ typed: "0.5" }),
    model("nobody"),
    model({ typed: "0.5" }, { is_prespecified: true }),
  ];
  const restored = fromStoredSettings({ models }, settings, query);
  expect([origins(restored), restored.models[1].threshold]).toEqual([
    ["default", "manual", "prespecified"],
    "none",
  ]);
  const following = fromStoredSettings({ models, hold: "goal" }, settings, query);
  expect([origins(following), following.link]).toEqual([["goal", "goal", "prespecified"], null]);
});

test("a stored default that is no longer the default keeps its number, and is not called one", () => {
  const stored = toStoredSettings(withModel(settings, 0, { threshold: { observed: "0.6" } }));
  const restored = query("linked_thresholds", fromStoredSettings(stored, settings, query));
  expect(restored.models[0]).toMatchObject({ threshold: { observed: "0.6" }, origin: "manual" });
});

test("each analysis finds its settings under their names in version 1", () => {
  const planning = { auc: 0.7, other: null, ratio: null, correlation: 0.5, power: 0.9, width: 0.1 };
  const stored = {
    zones: [0.9, 0.8],
    recalibrates: true,
    planning,
    reference: "north",
    pair: [1, 2],
    lab_threshold: 0.3,
    omits_calibration: true,
    plan: { method: "kfold", seed: 7 },
  };
  const restored = fromStoredSettings(stored, settings, query);
  expect(restored).toMatchObject({
    seed: 7,
    are_probabilities: false,
    analyses: {
      zones: { goals: [0.9, 0.8] },
      calibration: { recalibrates: true },
      sample_size: { planning },
      groups: { reference: "north" },
      comparison: { pair: [1, 2] },
      lab: { threshold: 0.3 },
      validation: { method: "kfold" },
    },
  });
  expect(toStoredSettings(restored)).toMatchObject(stored);
  for (const damage of [
    { zones: [2, 0] },
    { lab_threshold: -1 },
    { plan: { folds: 1 } },
    { omits_calibration: "yes" },
    { models: [null] },
  ])
    expect(fromStoredSettings({ ...stored, ...damage }, settings, query)).toBeUndefined();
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

test("stored settings still fit when a later version finds one more model", () => {
  const old = evaluated(THREE_MODELS, { removed: ["b"] });
  const view = toStoredSettings(withSelected(withModel(old.settings, 1, { name: "mine" }), 1));
  const [models, keys] = [old.summary, summary].map((read) => read.models.map(({ key }) => key));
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
