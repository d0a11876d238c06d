// Format 1 has its own names for some settings. They stand here, and nowhere else in the code.
// A setting that is added later is stored under its own name, and takes its default where it is absent.

import {
  isSame,
  type MetricParams,
  type ModelSettings,
  type Origin,
  type Query,
  type Settings,
  type Threshold,
  type ThresholdLink,
} from "../core/core.ts";
import { isListOf, isObject } from "./guards.ts";
import { followsGoal, withGoal } from "./thresholds.ts";

type StoredThreshold = Exclude<Threshold, "none"> | "nobody";

interface StoredModel extends Pick<ModelSettings, "name" | "style"> {
  threshold: StoredThreshold;
  /** An analysis that was stored without origins has only the last two fields. */
  origin?: Origin;
  origin_before_link?: Origin;
  is_prespecified?: boolean;
  before_link?: StoredThreshold | null;
}

export interface StoredSettings {
  selected?: number;
  models?: StoredModel[];
  stakes?: Partial<MetricParams>;
  hold?: ThresholdLink | "goal" | null;
  [name: string]: unknown;
}

/** Format 1 has these settings of the analyses at its top level. */
const OWN_SETTINGS = [
  ["zones", "zones", "goals"],
  ["recalibrates", "calibration", "recalibrates"],
  ["planning", "sample_size", "planning"],
  ["reference", "groups", "reference"],
  ["pair", "comparison", "pair"],
  ["lab_threshold", "lab", "threshold"],
] as const;

type Fields = Record<string, unknown>;

/** Returns a threshold as it is typed today. */
export function currentSpelling(typed: string): string {
  return /^\s*(flag )?nobody\s*$/i.test(typed) ? "none" : typed;
}

const toStoredThreshold = (threshold: Threshold): StoredThreshold =>
  threshold === "none" ? "nobody" : threshold;
const fromStoredThreshold = (stored: StoredThreshold): Threshold => (stored === "nobody" ? "none" : stored);

function toStoredModel({ threshold, replaced, ...rest }: ModelSettings): StoredModel {
  return {
    ...rest,
    threshold: toStoredThreshold(threshold),
    is_prespecified: rest.origin === "prespecified",
    before_link: replaced && toStoredThreshold(replaced.threshold),
    origin_before_link: replaced?.origin,
  };
}

export function toStoredSettings(settings: Settings): StoredSettings {
  const { params, link, models, seed, are_probabilities, analyses, ...rest } = settings;
  const { validation, ...own }: Record<string, Fields | undefined> = JSON.parse(JSON.stringify(analyses));
  const moved = OWN_SETTINGS.map(([name, analysis, field]) => {
    const { [field]: value, ...others } = own[analysis] ?? {};
    own[analysis] = Object.keys(others).length > 0 ? others : undefined;
    return [name, value];
  });
  return {
    ...rest,
    ...Object.fromEntries(moved),
    models: models.map(toStoredModel),
    stakes: params,
    hold: link ?? (followsGoal(settings) ? "goal" : null),
    plan: { ...validation, seed },
    omits_calibration: !are_probabilities,
    analyses: own,
  };
}

/** `usual` is the model as it starts today. */
function fromStoredModel(
  stored: StoredModel,
  hold: StoredSettings["hold"],
  usual?: ModelSettings,
): ModelSettings {
  const { name, style, is_prespecified, before_link } = stored;
  const withOrigin = (value: StoredThreshold, origin: Origin = usual?.origin ?? "manual") => {
    const threshold = fromStoredThreshold(value);
    // The default may differ today, by other rules or for other rows. The stored number then stays as it is.
    return {
      threshold,
      origin: origin === "default" && !isSame(threshold, usual?.threshold) ? "manual" : origin,
    };
  };
  const implied = is_prespecified ? "prespecified" : hold === "goal" ? "goal" : undefined;
  const own = withOrigin(stored.threshold, stored.origin ?? implied);
  const replaced =
    before_link && (own.origin === "goal" || hold)
      ? withOrigin(before_link, stored.origin_before_link)
      : null;
  return { name, style, ...own, replaced };
}

/** Each object takes the fields that it lacks from the defaults. */
function completed(stored: unknown, defaults: unknown): unknown {
  if (stored === undefined) return defaults;
  if (!isObject(stored) || !isObject(defaults)) return stored;
  const names = Object.keys({ ...defaults, ...stored });
  return Object.fromEntries(names.map((name) => [name, completed(stored[name], defaults[name])]));
}

function migrated(stored: StoredSettings, defaults: Settings): Settings {
  const { stakes, hold, models, plan, omits_calibration, ...rest } = stored;
  const { seed, ...validation } = { ...(plan as Fields) };
  const analyses: Record<string, Fields> = { ...(rest.analyses as object), validation };
  for (const [name, analysis, field] of OWN_SETTINGS) {
    if (name in stored) analyses[analysis] = { ...analyses[analysis], [field]: stored[name] };
  }
  const renamed = {
    params: stakes,
    link: hold === "goal" ? null : hold,
    models: models?.map((model, at) => fromStoredModel(model, hold, defaults.models[at])),
    are_probabilities: typeof omits_calibration === "boolean" ? !omits_calibration : omits_calibration,
  };
  const settings = completed({ ...rest, ...renamed, seed, analyses }, defaults) as Settings;
  return hold === "goal" && !models ? withGoal(settings) : settings;
}

/** Returns nothing if the settings are damaged, or do not fit the evaluation behind `query`. */
export function validated(settings: Settings, query: Query): Settings | undefined {
  try {
    return query("validated", settings) ?? undefined;
  } catch {
    // The core throws on a value of the wrong type.
    return undefined;
  }
}

export function fromStoredSettings(stored: unknown, defaults: Settings, query: Query): Settings | undefined {
  if (!isObject(stored)) return undefined;
  const { models = [] } = stored;
  return isListOf(models, isObject) ? validated(migrated(stored, defaults), query) : undefined;
}

/** The files may now give more models, or another order. New ones stay hidden, so that the analysis is as it was.
 * A stored model that is now only one of `columns` has become a part of another model. */
export function alignedSettings(
  { view, models }: { view?: StoredSettings; models?: string[] },
  keys: string[],
  defaults: Settings,
  columns: string[] = [],
): unknown {
  if (!view || !models?.length || isSame(models, keys)) return view;
  const places = models.map((key) => keys.indexOf(key));
  if (!Array.isArray(view.models) || models.some((key) => !keys.includes(key) && !columns.includes(key)))
    return undefined;
  const selected = places[view.selected ?? 0];
  if (selected === -1) return { ...view, models: undefined, pair: null, selected: defaults.selected };
  const all = defaults.models.map(
    (model, at) => view.models?.[places.indexOf(at)] ?? toStoredModel({ ...model, style: null }),
  );
  const pair: number[] = Array.isArray(view.pair) ? view.pair.map((model) => places[model] ?? 0) : [-1];
  return { ...view, models: all, pair: pair.includes(-1) ? null : pair.sort((a, b) => a - b), selected };
}
