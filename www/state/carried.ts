// When the files are read in another way, the user's settings pass to the new evaluation.
import type { ModelSettings, Settings, Summary } from "../core/core.ts";
import { type ThresholdsByTask, withSelected, withVisible } from "./state.ts";
import { followingGoal, followsGoal } from "./thresholds.ts";

export interface Evaluated {
  settings: Settings;
  summary: Summary;
  workbooks: { file: string; sheet: string }[];
}

/** Names a model's task. Only the sheet of the model's own file counts, so adding a workbook changes no task. */
function taskOf(
  { workbooks, summary: { label, positive, has_positive, models } }: Evaluated,
  model: number,
): string {
  const key = models[model]?.key;
  const sheet = workbooks.find(({ file }) => key?.startsWith(`${file}:`))?.sheet;
  return JSON.stringify([sheet, key, label, has_positive && positive]);
}

function withoutOwn(tasks: ThresholdsByTask, evaluated: Evaluated): ThresholdsByTask {
  const own = new Set(evaluated.settings.models.map((_, at) => taskOf(evaluated, at)));
  return Object.fromEntries(Object.entries(tasks).filter(([task]) => !own.has(task)));
}

/** Adds the thresholds that the user is about to leave. */
export function remembered(tasks: ThresholdsByTask, left: Evaluated): ThresholdsByTask {
  const own = left.settings.models.flatMap(({ threshold, origin, replaced }, at) =>
    origin === "default" ? [] : [[taskOf(left, at), { threshold, origin, replaced }]],
  );
  return { ...withoutOwn(tasks, left), ...Object.fromEntries(own) };
}

/** Gives the models the thresholds that they had when the user last left their tasks. */
export function recalled(tasks: ThresholdsByTask, now: Evaluated): [Settings, otherTasks: ThresholdsByTask] {
  const models = now.settings.models.map((model, at) => ({ ...model, ...tasks[taskOf(now, at)] }));
  return [{ ...now.settings, models }, withoutOwn(tasks, now)];
}

/** Keeps what the user had set for the models that a new evaluation still has. */
export function carriedOver(fresh: Evaluated, old: Evaluated): Settings {
  const before = fresh.summary.models.map(({ key }) =>
    old.summary.models.findIndex((model) => model.key === key),
  );
  const models = fresh.settings.models.map((model, at): ModelSettings => {
    const index = before[at] ?? -1;
    const kept = old.settings.models[index];
    // A goal is a rule and not a number, so it also holds for a new model and for another task.
    const usual = followsGoal(old.settings, kept ? index : old.settings.selected)
      ? followingGoal(model)
      : model;
    if (!kept) return { ...usual, style: null };
    const name = kept.name === old.summary.models[index]?.name ? model.name : kept.name;
    const isSameTask = taskOf(fresh, at) === taskOf(old, index);
    return { ...(isSameTask && kept.origin !== "default" ? kept : usual), name, style: kept.style };
  });
  // The places of the models may have changed, and the compared pair refers to them.
  const [a = -1, b = -1] = old.settings.analyses.comparison.pair?.map((model) => before.indexOf(model)) ?? [];
  const pair: [number, number] | null = Math.min(a, b) < 0 ? null : [Math.min(a, b), Math.max(a, b)];
  const analyses = { ...old.settings.analyses, comparison: { ...old.settings.analyses.comparison, pair } };
  let settings: Settings = { ...old.settings, models, analyses };
  fresh.settings.models.forEach((model, at) => {
    if (before[at] === -1 && model.style !== null) settings = withVisible(settings, at, true);
  });
  const selected = before.indexOf(old.settings.selected);
  return withSelected(settings, selected < 0 ? fresh.settings.selected : selected);
}
