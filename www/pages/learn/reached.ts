// A step is done when the things that it asks for are near enough, whatever else has moved.
import { isSame, type ModelSettings } from "../../core/core.ts";
import type { Stage } from "./stage.ts";

/** Returns all that a step can ask for, apart from the threshold and the time. */
function askable({ summary, settings, sandbox, lab, plane, shares = "count" }: Stage): object {
  const { weights, costs, ...params } = settings.params;
  return {
    ...params,
    // Only their ratios mean anything, so the weights count as one thing, and so do the costs.
    weights: JSON.stringify(weights),
    costs: JSON.stringify(costs),
    positive: summary.has_positive && summary.positive,
    selected: settings.selected,
    analyses: settings.analyses,
    design: lab?.designs.at(-1),
    size: lab?.size,
    sandbox,
    plane,
    shares,
  };
}

const hasParts = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Tells whether each part in which the goal differs from the start now has the goal's value. */
function hasChanged(start: unknown, goal: unknown, now: unknown): boolean {
  if (!(hasParts(start) && hasParts(goal) && hasParts(now))) return isSame(start, goal) || isSame(now, goal);
  return Object.keys(goal).every((name) => hasChanged(start[name], goal[name], now[name]));
}

export function hasReached(now: Stage, start: Stage, goal: Stage): boolean {
  if (!hasChanged(askable(start), askable(goal), askable(now))) return false;
  const { selected } = goal.settings;
  const [from, to] = [start, goal].map(({ settings }) => settings.models[selected]?.threshold);
  // Another positive class brings another threshold, which the step did not ask for.
  const asksThreshold = !isSame(from, to) && start.summary.positive === goal.summary.positive;
  if (
    asksThreshold &&
    !(now.settings.selected === selected && now.query("is_near", now.settings, to ?? "none"))
  )
    return false;
  return start.time === goal.time || Math.abs((now.time ?? 0) - (goal.time ?? 0)) < 0.005;
}

/** Tells whether the goal is reached with nothing else moved, so that the answer is true of the screen's numbers too. */
export function showsGoal(now: Stage, start: Stage, goal: Stage): boolean {
  const isKept = ({ threshold }: ModelSettings, selected: number): boolean =>
    now.query("is_near", { ...now.settings, selected }, threshold) ||
    (selected !== goal.settings.selected &&
      isSame(now.settings.models[selected], start.settings.models[selected]));
  return isSame(askable(now), askable(goal)) && now.time === goal.time && goal.settings.models.every(isKept);
}
