// Links, saved files, lessons and records hold the state in format version 1, which docs/export.md guarantees.
// A setting that is added later is stored beside the others, and takes its default where it is absent.

import { fromBase64, toBase64Url } from "../core/base64.ts";
import {
  CHARTS,
  type Choices,
  inputError,
  isSame,
  type MetricParams,
  type Query,
  type Settings,
  type ThresholdLink,
} from "../core/core.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import { CELLS, type Layout, SHARES, STARTING_LAYOUT, type State } from "./state.ts";

/** This number rises when the rules for reading files change which models a file has. */
export const RULES = 2;

export type StoredSettings = Partial<Omit<Settings, "params" | "link">> & {
  stakes?: Partial<MetricParams>;
  hold?: ThresholdLink | null;
};

export interface StoredState {
  example: ExampleName | null;
  sheets: Record<string, string>;
  choices: Choices;
  view: StoredSettings;
  layout: Partial<Layout>;
  /** The files were read by this version of the rules. The first version is not stated. */
  rules?: number;
}

export interface Stored extends StoredState {
  files: string[];
  /** The settings are for the models with these keys, in this order. */
  models: string[];
  /** These analyses had been resampled. The seed gives the same results again, so those need not be stored. */
  finished?: string[];
  /** Python cannot know the models, so it stores one threshold for them all. */
  threshold?: number;
}

export function toStoredSettings({ params, link, ...rest }: Settings): StoredSettings {
  return { ...rest, stakes: params, hold: link };
}

export function toStoredState({ settings, ...rest }: State): StoredState {
  return { ...rest, view: toStoredSettings(settings), rules: RULES };
}

/** Returns nothing if the stored settings are damaged, or do not fit the evaluation behind `query`. */
export function fromStoredSettings(stored: unknown, defaults: Settings, query: Query): Settings | undefined {
  if (!isObject(stored)) return undefined;
  const { stakes, hold = defaults.link, goal, plan, manuscript, ...rest }: StoredSettings = stored;
  const groups = {
    params: { ...defaults.params, ...stakes },
    goal: { ...defaults.goal, ...goal },
    plan: { ...defaults.plan, ...plan },
    manuscript: { ...defaults.manuscript, ...manuscript },
  };
  try {
    return query("validated", { ...defaults, ...rest, ...groups, link: hold }) ?? undefined;
  } catch {
    // The core throws on a value of the wrong type.
    return undefined;
  }
}

/** The first release took "sound" as the positive class of its table of counts, and its links do not say so. */
export function storedChoices({ example, choices }: StoredState): Choices {
  return example === "parts" && !("positive" in choices) ? { ...choices, positive: "sound" } : choices;
}

/** Returns the models of an analysis that was stored under earlier rules. The first release stored only their names. */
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

/** The files may now give more models, or another order. New ones stay hidden, so that the analysis is as it was.
 * A stored model that is now only one of `columns` has become a part of another model. */
export function alignedSettings(
  { view, models }: Partial<Stored>,
  keys: string[],
  defaults: Settings,
  columns: string[] = [],
): unknown {
  if (!view || !models?.length || isSame(models, keys)) return view;
  const places = models.map((key) => keys.indexOf(key));
  if (!Array.isArray(view.models) || models.some((key) => !keys.includes(key) && !columns.includes(key)))
    return undefined;
  const selected = places[view.selected ?? 0];
  if (selected === -1) return { ...view, models: defaults.models, pair: null, selected: defaults.selected };
  const all = defaults.models.map(
    (model, at) => view.models?.[places.indexOf(at)] ?? { ...model, style: null },
  );
  const pair = Array.isArray(view.pair) ? view.pair.map((model) => places[model] ?? 0) : [-1];
  return { ...view, models: all, pair: pair.includes(-1) ? null : pair.sort((a, b) => a - b), selected };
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

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isAmong(known: readonly unknown[], value: unknown): boolean {
  return known.includes(value);
}

export function isWhole(value: unknown, least: number, most: number): boolean {
  return Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
}

/** The core checks the choices and the settings later, once it has the rows. */
export function isStored(value: unknown): value is Stored {
  if (!isObject(value)) return false;
  const { example, files, models, sheets, choices, view, layout, finished = [], threshold = 0 } = value;
  if (
    !(
      Array.isArray(files) &&
      Array.isArray(finished) &&
      Array.isArray(models) &&
      isObject(sheets) &&
      isObject(layout)
    )
  )
    return false;
  const { curve, tab, cell, shares, hull, folds, bands, intervals } = { ...STARTING_LAYOUT, ...layout };
  return (
    isAmong([null, ...Object.keys(EXAMPLES)], example) &&
    [...files, ...finished, ...Object.values(sheets), tab ?? ""].every((name) => typeof name === "string") &&
    [choices, view].every(isObject) &&
    typeof threshold === "number" &&
    CHARTS.some(([name, , switchLabel]) => name === curve && switchLabel) &&
    isAmong(CELLS, cell) &&
    isAmong(SHARES, shares) &&
    [hull, folds, bands, intervals].every((layer) => typeof layer === "boolean")
  );
}
