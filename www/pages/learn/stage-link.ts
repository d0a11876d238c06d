// A link holds what was changed in a lesson, the sandbox or the lab. docs/export.md describes the format.

import { inputError } from "../../core/core.ts";
import type { Store } from "../../session/store.ts";
import { isAmong, isObject } from "../../state/guards.ts";
import type { CourseRoute, Route } from "../../state/route.ts";
import { SHARES } from "../../state/state.ts";
import { BROKEN_LINK, packed, unpacked } from "../../state/stored.ts";
import { fromStoredSettings, toStoredSettings } from "../../state/stored-settings.ts";
import type { Course } from "./course.ts";
import { isLabSetup } from "./experiments.ts";
import { keep, kept } from "./kept.ts";
import { isTime, type Setup, type Step } from "./lesson.ts";
import { isPlaneSetup, type PlaneSetup } from "./plane.ts";
import { isSandbox } from "./sandbox-settings.ts";
import { type Stage, stage, withPlane } from "./stage.ts";

export interface PageProps {
  store: Store;
  route: Route;
}

export interface CourseProps {
  store: Store;
  route: CourseRoute;
  course: Course;
}

/** These hold also where the browser stores nothing. */
const ownPoints = new Map<string, Partial<PlaneSetup>>();

const NO_POINTS = inputError(
  "",
  "This link was made with points from your own file, and does not hold them.",
  "Choose “My own file” to open that file again.",
);

export function stageLink(
  { settings, positive, lower, sandbox, lab, shares, time, ...rest }: Stage,
  data: string,
): string {
  // The user's own points stay out of the link.
  const { own, points } = rest.plane ?? {};
  const plane = own ? { ...rest.plane, own: undefined, points: undefined } : rest.plane;
  if (own) {
    ownPoints.set(own.key, { own, points });
    keep(own.key, { own, points });
  }
  return packed({
    data,
    view: toStoredSettings(settings),
    positive,
    lower,
    sandbox,
    lab,
    plane,
    own_points: own?.key,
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
  const {
    view,
    positive,
    lower,
    sandbox,
    lab,
    plane,
    own_points: key,
    shares,
    time = start.time,
  } = linkedStage(route) ?? {};
  const fits =
    isAmong([undefined, ...start.summary.classes], positive) &&
    isAmong([undefined, true, false], lower) &&
    isAmong([undefined, ...SHARES], shares) &&
    (time === undefined || isTime(time)) &&
    (start.sandbox ? isSandbox(sandbox) : sandbox === undefined) &&
    (start.plane ? isPlaneSetup(plane) : plane === undefined) &&
    (start.lab ? isLabSetup(lab) : lab === undefined);
  const own = typeof key === "string" ? (ownPoints.get(key) ?? kept<Partial<PlaneSetup>>(key)) : undefined;
  if (key !== undefined && !own) {
    store.report(NO_POINTS);
    return start;
  }
  const restore = async (): Promise<Stage> => {
    const staged = await stage(data, { positive, lower, sandbox, lab, plane, shares, time } as Setup);
    return own && staged.plane ? (await withPlane({ ...staged.plane, ...own }))(staged) : staged;
  };
  const staged = fits ? await restore().catch(() => undefined) : undefined;
  const settings = staged && fromStoredSettings(view, staged.settings, staged.query);
  if (!settings) store.report(BROKEN_LINK);
  return settings ? { ...staged, settings } : start;
}
