// What has been changed in a lesson, the sandbox or the lab, as a link holds it. See docs/export.md.
import type { Route } from "../route.ts";
import { SHARES } from "../state.ts";
import { isAmong, isObject, packed, unpacked } from "../stored.ts";
import { isLabSetup } from "./experiments.ts";
import type { Setup, Step } from "./lesson.ts";
import { isSandbox } from "./sandbox.tsx";
import { type Stage, stage } from "./stage.ts";

export function stageLink(
  { view, positive, lower, sandbox, lab, shares }: Stage,
  data: Step["data"] | "own",
): string {
  return packed({ data, view, positive, lower, sandbox, lab, shares });
}

export function linkedStage(route: Route): Record<string, unknown> | undefined {
  const stored = "state" in route && route.state ? unpacked(route.state) : undefined;
  return isObject(stored) ? stored : undefined;
}

/** Undefined when the link holds no state, or one that does not fit. */
export async function restoredStage(
  data: Step["data"],
  start: Stage,
  route: Route,
  onBroken: () => void,
): Promise<Stage | undefined> {
  if (!("state" in route && route.state)) return undefined;
  const { view: stored, positive, lower, sandbox, lab, shares } = linkedStage(route) ?? {};
  const fits =
    isAmong([undefined, ...start.summary.classes], positive) &&
    isAmong([undefined, true, false], lower) &&
    isAmong([undefined, ...SHARES], shares) &&
    (start.sandbox ? isSandbox(sandbox) : sandbox === undefined) &&
    (start.lab ? isLabSetup(lab) : lab === undefined);
  const staged = fits ? await stage(data, { positive, lower, sandbox, lab, shares } as Setup) : undefined;
  const view = staged?.explorer.checked(stored);
  if (staged && view) return { ...staged, view };
  onBroken();
  return undefined;
}
