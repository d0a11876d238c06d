// A link holds what was changed in a lesson, the sandbox or the lab. docs/export.md describes the format.

import type { Store } from "../../session/store.ts";
import { isAmong, isObject } from "../../state/guards.ts";
import type { Route } from "../../state/route.ts";
import { SHARES } from "../../state/state.ts";
import { BROKEN_LINK, packed, unpacked } from "../../state/stored.ts";
import { fromStoredSettings, toStoredSettings } from "../../state/stored-settings.ts";
import { isLabSetup } from "./experiments.ts";
import { isTime, type Setup, type Step } from "./lesson.ts";
import { isPlaneSetup } from "./plane.ts";
import { isSandbox } from "./sandbox-settings.ts";
import { type Stage, stage } from "./stage.ts";

export interface PageProps {
  store: Store;
  route: Route;
}

export function stageLink(
  { settings, positive, lower, sandbox, lab, shares, time, ...rest }: Stage,
  data: string,
): string {
  // The user's own points stay out of the link.
  const plane = rest.plane?.own ? { ...rest.plane, own: undefined, points: undefined } : rest.plane;
  return packed({
    data,
    view: toStoredSettings(settings),
    positive,
    lower,
    sandbox,
    lab,
    plane,
    shares,
    time,
  });
}

export function linkedStage(route: Route): Record<string, unknown> | undefined {
  const stored = "state" in route && route.state ? unpacked(route.state) : undefined;
  return isObject(stored) ? stored : undefined;
}

/** Returns `start` if the link holds no state. If its state does not fit, the store reports that too. */
export async function restoredStage(data: Step["data"], start: Stage, page: PageProps): Promise<Stage> {
  const { store, route } = page;
  if (!("state" in route && route.state)) return start;
  const { view, positive, lower, sandbox, lab, plane, shares, time = start.time } = linkedStage(route) ?? {};
  const fits =
    isAmong([undefined, ...start.summary.classes], positive) &&
    isAmong([undefined, true, false], lower) &&
    isAmong([undefined, ...SHARES], shares) &&
    (time === undefined || isTime(time)) &&
    (start.sandbox ? isSandbox(sandbox) : sandbox === undefined) &&
    (start.plane ? isPlaneSetup(plane) : plane === undefined) &&
    (start.lab ? isLabSetup(lab) : lab === undefined);
  const staged = fits
    ? await stage(data, { positive, lower, sandbox, lab, plane, shares, time } as Setup).catch(
        () => undefined,
      )
    : undefined;
  const settings = staged && fromStoredSettings(view, staged.settings, staged.query);
  if (!settings) store.report(BROKEN_LINK);
  return settings ? { ...staged, settings } : start;
}
