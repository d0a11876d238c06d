// Each of these changes sets the origin of the thresholds that it moves. src/model/origin.rs defines the origins.
import type { Goal, ModelSettings, Settings, Threshold } from "../core/core.ts";
import { withModel } from "./state.ts";

export function manual(model: ModelSettings, threshold: Threshold): ModelSettings {
  return { ...model, threshold, origin: "manual", replaced: null };
}

function withEachFree(settings: Settings, change: (model: ModelSettings) => ModelSettings): Settings {
  const models = settings.models.map((model) => (model.origin === "prespecified" ? model : change(model)));
  return { ...settings, link: null, models };
}

export function followingGoal(model: ModelSettings): ModelSettings {
  const { threshold, origin, replaced } = model;
  return origin === "goal"
    ? model
    : { ...model, origin: "goal", replaced: replaced ?? { threshold, origin } };
}

/** Lets every model follow the goal, unless its threshold is prespecified. */
export function withGoal(settings: Settings, change: Partial<Goal> = {}): Settings {
  return withEachFree({ ...settings, goal: { ...settings.goal, ...change } }, followingGoal);
}

/** Gives every model the threshold that it had before a goal or a link replaced it. */
export function withReplacedRestored(settings: Settings): Settings {
  const own = { origin: "manual" } as const;
  return withEachFree(settings, (model) =>
    isFollowing(model) || model.replaced ? { ...model, ...(model.replaced ?? own), replaced: null } : model,
  );
}

export function withPrespecified(settings: Settings, index: number, isPrespecified: boolean): Settings {
  return withModel(settings, index, { origin: isPrespecified ? "prespecified" : "manual", replaced: null });
}

/** Tells whether these models follow the goal, apart from any whose threshold is prespecified. */
export function allFollowGoal({ models }: Settings, indices: number[]): boolean {
  const free = indices.map((at) => models[at]?.origin).filter((origin) => origin !== "prespecified");
  return free.length > 0 && free.every((origin) => origin === "goal");
}

export function followsGoal({ models, selected }: Settings, model = selected): boolean {
  return models[model]?.origin === "goal";
}

export function isPrespecified({ models, selected }: Settings): boolean {
  return models[selected]?.origin === "prespecified";
}

function isFollowing({ origin }: ModelSettings): boolean {
  return origin === "goal" || origin === "linked";
}

/** Tells whether some threshold follows a goal or a link, so that the core must compute it again after a change. */
export function hasFollowers({ link, models }: Settings): boolean {
  return link !== null || models.some(isFollowing);
}
