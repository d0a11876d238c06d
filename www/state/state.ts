// The state is all that the user has chosen, as one immutable object.
import type {
  AnalysisSettings,
  Cells,
  ChartName,
  Choices,
  MetricParams,
  ModelSettings,
  Role,
  Settings,
} from "../core/core.ts";
import type { ExampleName } from "../samples/examples.ts";

export const SHARES = ["count", "of_row", "of_column"] as const;
export const CELLS = ["fn", "tp", "tn", "fp"] as const satisfies (keyof Cells<unknown>)[];

export type Shares = (typeof SHARES)[number];
export type Cell = (typeof CELLS)[number];

export interface Layout {
  curve: ChartName;
  /** This is the id of the open view. */
  tab: string;
  /** The Threshold view shows these parts: the goal, all thresholds, and weighted accuracy. */
  isChoosing: boolean;
  listsThresholds: boolean;
  isWeighing: boolean;
  /** The Compare view adds these three to the ROC chart. */
  hull: boolean;
  folds: boolean;
  bands: boolean;
  /** The examples start without confidence intervals. */
  intervals: boolean;
  /** The Rows view lists this cell's rows. */
  cell: Cell;
  /** A matrix of many classes shows counts or shares. */
  shares: Shares;
  /** The user has looked at the columns' roles, or has no need to. */
  isConfirmed: boolean;
}

/** A task is one model's job: to find one positive class of one label, on one sheet. Each has its own threshold. */
export type ThresholdsByTask = Record<string, Pick<ModelSettings, "threshold" | "origin" | "replaced">>;

export interface State {
  /** This is null for the user's own files. */
  example: ExampleName | null;
  /** Each workbook's sheet is kept under the file's name. */
  sheets: Record<string, string>;
  choices: Choices;
  settings: Settings;
  layout: Layout;
  /** These are the thresholds of the tasks that the user has left. */
  otherTasks: ThresholdsByTask;
  /** These are the choices on the sheets that the user has left. */
  otherSheets: Record<string, Choices>;
}

/** A change gives the fields that it replaces, or makes the new choices from the old ones. */
export type ChangeOfChoices = Partial<Choices> | ((choices: Choices) => Choices);

export const STARTING_LAYOUT: Layout = {
  curve: "roc",
  tab: "threshold",
  isChoosing: false,
  listsThresholds: false,
  isWeighing: false,
  hull: false,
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

export function withParams(settings: Settings, change: Partial<MetricParams>): Settings {
  return { ...settings, params: { ...settings.params, ...change } };
}

/** Changes the settings that belong to one analysis. */
export function withOwn<Name extends keyof AnalysisSettings>(
  settings: Settings,
  name: Name,
  change: Partial<AnalysisSettings[Name]>,
): Settings {
  return {
    ...settings,
    analyses: { ...settings.analyses, [name]: { ...settings.analyses[name], ...change } },
  };
}

export function withCalibration(settings: Settings, is_reported = true): Settings {
  const are_probabilities = settings.are_probabilities || is_reported;
  return withOwn({ ...settings, are_probabilities }, "calibration", { is_reported });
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
