// When the files are read in another way, the user's settings pass to the new evaluation.
import type { ModelSettings, Settings, Summary } from "../core/core.ts";
import { type ThresholdsByTask, withSelected, withVisible } from "./state.ts";
import { followingGoal, followsGoal } from "./thresholds.ts";

export interface Evaluated {
  settings: Settings;
  summary: Summary;
  /** This is the sheet of each workbook that was read. */
  sheets: string[];
}

function taskOf({ sheets, summary: { label, positive, has_positive } }: Evaluated): string {
  return JSON.stringify([...sheets, label, has_positive && positive]);
}

/** Adds the thresholds of a task that the user is about to leave. */
export function remembered(tasks: ThresholdsByTask, left: Evaluated): ThresholdsByTask {
  const own = left.settings.models.flatMap(({ threshold, origin }, at) =>
    origin === "default" ? [] : [[left.summary.models[at]?.key, { threshold, origin }]],
  );
  const { [taskOf(left)]: _, ...others } = tasks;
  return own.length > 0 ? { ...others, [taskOf(left)]: Object.fromEntries(own) } : others;
}

/** Gives the models the thresholds that they had when the user last left this task. */
export function recalled(tasks: ThresholdsByTask, now: Evaluated): [Settings, otherTasks: ThresholdsByTask] {
  const { [taskOf(now)]: own, ...others } = tasks;
  const models = now.settings.models.map((model, at) => ({
    ...model,
    ...own?.[now.summary.models[at]?.key ?? ""],
  }));
  return [{ ...now.settings, models }, others];
}

/** Keeps what the user had set for the models that a new evaluation still has. */
export function carriedOver(fresh: Evaluated, old: Evaluated): Settings {
  const before = fresh.summary.models.map(({ key }) =>
    old.summary.models.findIndex((model) => model.key === key),
  );
  const isSameTask = taskOf(fresh) === taskOf(old);
  const models = fresh.settings.models.map((model, at): ModelSettings => {
    const index = before[at] ?? -1;
    const kept = old.settings.models[index];
    // A goal is a rule and not a number, so it also holds for a new model and for another task.
    const usual = followsGoal(old.settings, kept && index) ? followingGoal(model) : model;
    if (!kept) return { ...usual, style: null };
    const name = kept.name === old.summary.models[index]?.name ? model.name : kept.name;
    return { ...(isSameTask && kept.origin !== "default" ? kept : usual), name, style: kept.style };
  });
  // The places of the models may have changed, and the compared pair refers to them.
  const analyses = { ...old.settings.analyses, comparison: fresh.settings.analyses.comparison };
  let settings: Settings = { ...old.settings, models, analyses };
  fresh.settings.models.forEach((model, at) => {
    if (before[at] === -1 && model.style !== null) settings = withVisible(settings, at, true);
  });
  const selected = before.indexOf(old.settings.selected);
  return withSelected(settings, selected < 0 ? fresh.settings.selected : selected);
}
