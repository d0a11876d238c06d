// The state is all that the user has chosen, as one immutable object.
import {
  type Cells,
  type ChartName,
  type Choices,
  type Goal,
  isSame,
  type MetricParams,
  type ModelSettings,
  type Role,
  type Settings,
  type Summary,
} from "../core/core.ts";
import type { ExampleName } from "../samples/examples.ts";

export const SHARES = ["count", "of_row", "of_column"] as const;
export const CELLS = ["fn", "tp", "tn", "fp"] as const satisfies (keyof Cells<unknown>)[];

export type Shares = (typeof SHARES)[number];
export type Cell = (typeof CELLS)[number];

export interface Layout {
  curve: ChartName;
  /** This is the id of the panel that is open below the first screen. */
  tab: string | null;
  /** The Compare panel adds these three to the ROC chart. */
  hull: boolean;
  folds: boolean;
  bands: boolean;
  /** The examples start without confidence intervals. */
  intervals: boolean;
  /** The Rows panel lists this cell's rows. */
  cell: Cell;
  /** A matrix of many classes shows counts or shares. */
  shares: Shares;
  /** The user has looked at the columns' roles, or has no need to. */
  isConfirmed: boolean;
}

export interface State {
  /** This is null for the user's own files. */
  example: ExampleName | null;
  /** Each workbook's sheet is kept under the file's name. */
  sheets: Record<string, string>;
  choices: Choices;
  settings: Settings;
  layout: Layout;
}

export const STARTING_LAYOUT: Layout = {
  curve: "roc",
  tab: null,
  hull: true,
  folds: true,
  bands: false,
  intervals: true,
  cell: "fn",
  shares: "count",
  isConfirmed: true,
};

export function withModel(settings: Settings, index: number, change: Partial<ModelSettings>): Settings {
  return {
    ...settings,
    models: settings.models.map((model, at) => (at === index ? { ...model, ...change } : model)),
  };
}

export function withVisible(settings: Settings, index: number, isVisible: boolean): Settings {
  if (isVisible) {
    let style = 0;
    while (settings.models.some((model) => model.style === style)) style++;
    return withModel(settings, index, { style: settings.models[index]?.style ?? style });
  }
  const other = settings.models.findIndex((model, at) => model.style !== null && at !== index);
  if (other < 0) return settings;
  return {
    ...withModel(settings, index, { style: null }),
    selected: settings.selected === index ? other : settings.selected,
  };
}

export function withSelected(settings: Settings, selected: number): Settings {
  return { ...withVisible(settings, selected, true), selected };
}

/** Gives this threshold to every model whose own is not prespecified. */
export function withThreshold(settings: Settings, threshold: number): Settings {
  const moved = { threshold: { typed: String(threshold) }, before_link: null };
  const models = settings.models.map((model) => (model.is_prespecified ? model : { ...model, ...moved }));
  return { ...settings, link: null, models };
}

export function withParams(settings: Settings, change: Partial<MetricParams>): Settings {
  return { ...settings, params: { ...settings.params, ...change } };
}

export function withGoal(settings: Settings, change: Partial<Goal> = {}): Settings {
  return { ...settings, goal: { ...settings.goal, ...change }, link: "goal" };
}

/** Gives every model the threshold that it had before a goal or another link replaced it. */
export function withoutLink(settings: Settings): Settings {
  const restored = (model: ModelSettings): ModelSettings => ({
    ...model,
    threshold: model.before_link ?? model.threshold,
    before_link: null,
  });
  return { ...settings, link: null, models: settings.models.map(restored) };
}

export function withPrespecified(settings: Settings, index: number, is_prespecified: boolean): Settings {
  return withModel(settings, index, { is_prespecified, before_link: null });
}

export function withDirection(choices: Choices, model: string, isLower: boolean): Choices {
  const others = (names: string[] = []): string[] => names.filter((name) => name !== model);
  const [lower, higher] = [others(choices.lower), others(choices.higher)];
  return isLower
    ? { ...choices, lower: [...lower, model], higher }
    : { ...choices, lower, higher: [...higher, model] };
}

export function withOrder(choices: Choices, column: string, words: string[]): Choices {
  return {
    ...choices,
    orders: [...(choices.orders ?? []).filter(([name]) => name !== column), [column, words]],
  };
}

export function withRole(choices: Choices, column: string, role: Role): Choices {
  const roles = [...(choices.roles ?? []).filter((chosen) => chosen.column !== column), { column, role }];
  // A new label column has other classes, so the positive class is reset.
  return role === "label" ? { ...choices, roles, positive: null } : { ...choices, roles };
}

/** Keeps what the user had set for the models that a new evaluation still has. */
export function carriedOver(fresh: Settings, summary: Summary, old: Settings, oldSummary: Summary): Settings {
  const before = summary.models.map(({ key }) => oldSummary.models.findIndex((model) => model.key === key));
  const models = fresh.models.map((model, at) => {
    const index = before[at] ?? -1;
    const kept = old.models[index];
    if (!kept) return { ...model, style: null };
    const wasMoved = kept.is_prespecified || !isSame(kept.threshold, oldSummary.models[index]?.start);
    const name = kept.name === oldSummary.models[index]?.name ? model.name : kept.name;
    return { ...kept, name, threshold: wasMoved ? kept.threshold : model.threshold };
  });
  let settings: Settings = { ...old, models, pair: null };
  fresh.models.forEach((model, at) => {
    if (before[at] === -1 && model.style !== null) settings = withVisible(settings, at, true);
  });
  return withSelected(
    settings,
    before.includes(old.selected) ? before.indexOf(old.selected) : fresh.selected,
  );
}
