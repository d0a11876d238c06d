// All that the user has chosen: one immutable object that survives JSON.
import type { Aim, Cells, Choices, ModelView, Role, Stakes, Summary, View } from "./core.ts";
import type { ExampleName } from "./samples/examples.ts";

export const CURVES = ["roc", "pr", "trace", "pairs"] as const;
export const TABS = ["choose", "hold", "compare", "rows", "weights", "table"] as const;
export const SHARES = ["count", "of_row", "of_column"] as const;
export const CELLS = ["fn", "tp", "tn", "fp"] as const satisfies (keyof Cells<unknown>)[];

export type Curve = (typeof CURVES)[number];
export type Tab = (typeof TABS)[number];
export type Shares = (typeof SHARES)[number];
export type Cell = (typeof CELLS)[number];

export interface Layout {
  curve: Curve;
  tab: Tab | null;
  /** What the Compare tab adds to the ROC chart. */
  hull: boolean;
  folds: boolean;
  bands: boolean;
  /** Whose rows are listed. */
  cell: Cell;
  /** How a matrix of many classes is filled. */
  shares: Shares;
}

export interface State {
  /** Null for the user's own files. */
  example: ExampleName | null;
  /** The sheet to read of a workbook, by the file's name. */
  sheets: Record<string, string>;
  choices: Choices;
  view: View;
  layout: Layout;
}

export const STARTING_LAYOUT: Layout = {
  curve: "roc",
  tab: null,
  hull: true,
  folds: true,
  bands: false,
  cell: "fn",
  shares: "count",
};

export function canBeAssured(aim: Aim): boolean {
  return aim === "min-tpr" || aim === "max-fpr";
}

export function hasBound(aim: Aim): boolean {
  return canBeAssured(aim) || aim === "min-precision" || aim === "max-flagged";
}

export function withModel(view: View, index: number, change: Partial<ModelView>): View {
  return {
    ...view,
    models: view.models.map((model, at) => (at === index ? { ...model, ...change } : model)),
  };
}

export function withDrawn(view: View, index: number, isDrawn: boolean): View {
  if (isDrawn) {
    let style = 0;
    while (view.models.some((model) => model.style === style)) style++;
    return withModel(view, index, { style: view.models[index]?.style ?? style });
  }
  const other = view.models.findIndex((model, at) => model.style !== null && at !== index);
  if (other < 0) return view;
  return {
    ...withModel(view, index, { style: null }),
    selected: view.selected === index ? other : view.selected,
  };
}

export function withSelected(view: View, selected: number): View {
  return { ...withDrawn(view, selected, true), selected };
}

export function withStakes(view: View, change: Stakes): View {
  return { ...view, stakes: { ...view.stakes, ...change } };
}

export function withDirection(choices: Choices, model: string, isLower: boolean): Choices {
  const others = (choices.lower ?? []).filter((name) => name !== model);
  return { ...choices, lower: isLower ? [...others, model] : others };
}

export function withRole(choices: Choices, column: string, role: Role): Choices {
  const roles = [...(choices.roles ?? []).filter((chosen) => chosen.column !== column), { column, role }];
  // Another label has other classes.
  return role === "label" ? { ...choices, roles, positive: null } : { ...choices, roles };
}

/** A new reading's view, with what the user had set for the models that are still there. */
export function carriedOver(fresh: View, summary: Summary, old: View, oldSummary: Summary): View {
  const before = summary.models.map(({ key }) => oldSummary.models.findIndex((model) => model.key === key));
  const models = fresh.models.map((model, at) => {
    const index = before[at] ?? -1;
    const kept = old.models[index];
    if (!kept) return { ...model, style: null };
    const wasMoved = JSON.stringify(kept.threshold) !== JSON.stringify(oldSummary.models[index]?.start);
    const name = kept.name === oldSummary.models[index]?.name ? model.name : kept.name;
    return { ...kept, name, threshold: wasMoved ? kept.threshold : model.threshold };
  });
  let view: View = { ...old, models, pair: null };
  fresh.models.forEach((model, at) => {
    if (before[at] === -1 && model.style !== null) view = withDrawn(view, at, true);
  });
  return withSelected(view, before.includes(old.selected) ? before.indexOf(old.selected) : fresh.selected);
}
