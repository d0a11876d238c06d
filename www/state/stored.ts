// Links, saved files, lessons and records hold the state in format version 1, which docs/export.md guarantees.

import { fromBase64, toBase64Url } from "../core/base64.ts";
import { CHARTS, type Choices, inputError } from "../core/core.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import { isAmong, isListOf, isObject } from "./guards.ts";
import { CELLS, type Layout, SHARES, STARTING_LAYOUT, type State, type ThresholdsByTask } from "./state.ts";
import { type StoredSettings, toStoredSettings } from "./stored-settings.ts";

/** This number rises when the rules for reading files change which models a file has. */
export const RULES = 2;

export interface StoredState {
  example: ExampleName | null;
  sheets: Record<string, string>;
  choices: Choices;
  view: StoredSettings;
  layout: Partial<Layout>;
  otherTasks?: ThresholdsByTask;
  otherSheets?: State["otherSheets"];
  /** The files were read by this version of the rules. The first version is not stated. */
  rules?: number;
}

export interface Stored extends StoredState {
  files: string[];
  /** The settings are for the models with these keys, in this order. */
  models: string[];
  /** These analyses had been resampled. The seed gives the same results again, so those need not be stored. */
  finished?: string[];
  /** While the models are not known, Python stores one threshold for them all. */
  threshold?: number;
}

/** An analysis that does not state these two choices was stored before the design was read from the files. */
export const NO_DESIGN = { independent: true, all_splits: true } satisfies Choices;

export function toStoredState({ settings, choices: own, ...rest }: State): StoredState {
  const choices = { independent: false, all_splits: false, ...own };
  return { ...rest, choices, view: toStoredSettings(settings), rules: RULES };
}

const RENAMED_TABS = new Map([
  ["hold", "validate"],
  ["table", "thresholds"],
  ["weights", "choose"],
]);

/** A page that embeds the element stores the names of its panels, as a link does. */
export function currentName(panel: string): string {
  return RENAMED_TABS.get(panel) ?? panel;
}

/** Format 1 may name no tab, or one of two that are parts of the Threshold view. */
export function currentLayout(stored: Partial<Layout> = {}): Partial<Layout> {
  if (stored.tab === undefined) return stored;
  const tab = currentName(stored.tab ?? "threshold");
  const isWeighing = stored.tab === "weights" || stored.isWeighing === true;
  if (tab === "choose") return { ...stored, tab: "threshold", isChoosing: true, isWeighing };
  return tab === "thresholds" ? { ...stored, tab: "threshold", listsThresholds: true } : { ...stored, tab };
}

/** A link to the table of counts that names no positive class was made when "sound" was the default. */
export function storedChoices({ example, choices }: Pick<Partial<Stored>, "example" | "choices">): Choices {
  return { ...NO_DESIGN, ...(example === "parts" && { positive: "sound" }), ...choices };
}

/** Returns the models of an analysis that was stored under earlier rules. Some links store only their names. */
export function earlierModels({ rules, models, view }: Partial<Stored>): string[] {
  if (rules === RULES || !Array.isArray(view?.models)) return [];
  return (models?.length ? models : view.models.map((model) => model?.name)).map(String);
}

interface Outcome {
  models: { key: string; name: string }[];
  warnings: { code: string }[];
}

/** Says how today's rules have changed the models of an analysis that was stored under earlier ones. */
export function changeOfModels(stored: Partial<Stored>, { models, warnings }: Outcome): string | undefined {
  const earlier = earlierModels(stored);
  const lost = earlier.filter((model) => models.every(({ key, name }) => ![key, name].includes(model)));
  const added = models.filter(({ key, name }) => !earlier.includes(key) && !earlier.includes(name));
  const changes = [
    lost.length > 0 &&
      `No longer a model of its own: ${lost.map((key) => key.split(":").at(-1)).join(", ")}.`,
    added.length > 0 && `New: ${added.map(({ name }) => name).join(", ")}.`,
    warnings.some(({ code }) => code === "logits_converted") && "Logits now pass through softmax.",
  ].filter(Boolean);
  if (earlier.length === 0 || changes.length === 0) return undefined;
  return `This analysis was stored by an earlier ROC Explorer, which read its files differently. ${changes.join(" ")}`;
}

/** A large file's reader leaves out the features, unless the choices name them. */
export function withEarlierColumns(choices: Choices, stored: Partial<Stored>): Choices {
  return { ...choices, higher: [...(choices.higher ?? []), ...earlierModels(stored)] };
}

export const BROKEN_LINK = inputError(
  "",
  "This link or saved file is damaged, is for other data, or comes from a newer ROC Explorer.",
  "The usual view is shown in its place.",
);

export function packed(value: unknown): string {
  return toBase64Url(new TextEncoder().encode(JSON.stringify(value)));
}

export function unpacked(text: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(fromBase64(text)));
  } catch {
    return undefined;
  }
}

/** The core checks the choices and the settings later, once it has the rows. */
export function isStored(value: unknown): value is Stored {
  if (!isObject(value) || !isObject(value.sheets) || !isObject(value.layout)) return false;
  const { example, files, models, sheets, choices, view, layout } = value;
  const { finished = [], threshold = 0, otherTasks = {}, otherSheets = {} } = value;
  const { curve, tab, cell, shares, hull, folds, bands, intervals } = { ...STARTING_LAYOUT, ...layout };
  const isText = (name: unknown): boolean => typeof name === "string";
  return (
    isAmong([null, ...Object.keys(EXAMPLES)], example) &&
    [files, finished, Object.values(sheets), [tab ?? ""]].every((names) => isListOf(names, isText)) &&
    Array.isArray(models) &&
    [choices, view, otherTasks, otherSheets].every(isObject) &&
    typeof threshold === "number" &&
    CHARTS.some(({ id, switch_label }) => id === curve && switch_label) &&
    isAmong(CELLS, cell) &&
    isAmong(SHARES, shares) &&
    [hull, folds, bands, intervals].every((layer) => typeof layer === "boolean")
  );
}
