// Links of format 1 name the tabs that the explorer had when they were made.
import { expect, test } from "vitest";
import { currentLayout } from "../../www/state/stored.ts";

test.each([
  [{}, {}],
  [{ tab: null }, { tab: "threshold" }],
  [{ tab: "hold" }, { tab: "validate" }],
  [
    { tab: "rows", cell: "fp" },
    { tab: "rows", cell: "fp" },
  ],
  [{ tab: "table" }, { tab: "threshold", listsThresholds: true }],
  [{ tab: "thresholds" }, { tab: "threshold", listsThresholds: true }],
  [{ tab: "choose" }, { tab: "threshold", isChoosing: true, isWeighing: false }],
  [
    { tab: "choose", isWeighing: true },
    { tab: "threshold", isChoosing: true, isWeighing: true },
  ],
  [{ tab: "weights" }, { tab: "threshold", isChoosing: true, isWeighing: true }],
])("the stored layout %j opens as %j", (stored, current) => {
  expect(currentLayout(stored)).toEqual(current);
});
