// The explorer has one view for each question. Links hold these ids, so a new id needs a migration.
import type { Layout } from "../state/state.ts";
import { CALIBRATION } from "./calibration.tsx";
import { COMPARE } from "./compare.tsx";
import { GROUPS } from "./groups.tsx";
import { ROWS } from "./rows.tsx";
import { THRESHOLD } from "./threshold.tsx";
import { VALIDATE } from "./validate.tsx";
import type { LessonChart, View } from "./view.ts";

export const VIEWS = new Map<string, View>([
  ["threshold", THRESHOLD],
  ["validate", VALIDATE],
  ["compare", COMPARE],
  ["calibration", CALIBRATION],
  ["groups", GROUPS],
  ["rows", ROWS],
]);

export function viewOf({ tab = "" }: Partial<Layout>): View {
  return VIEWS.get(tab) ?? THRESHOLD;
}

export const LESSON_CHARTS = new Map<string, LessonChart>(
  [...VIEWS.values()].flatMap(({ lessonCharts = {} }) => Object.entries<LessonChart>(lessonCharts)),
);
