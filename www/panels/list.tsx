// The explorer's tabs and the lessons both pick from this list. Links hold the ids of tabs, so a new id needs a migration.
import { CALIBRATION } from "./calibration.tsx";
import { CHOOSE } from "./choose.tsx";
import { COMPARE } from "./compare.tsx";
import { Counts } from "./counts.tsx";
import { GROUPS } from "./groups.tsx";
import type { LessonChart, Panel } from "./panel.ts";
import { ROWS } from "./rows.tsx";
import { THRESHOLDS } from "./thresholds.tsx";
import { Trade } from "./trade.tsx";
import { VALIDATE } from "./validate.tsx";
import { Costs, Slips } from "./weights.tsx";

export const PANELS: Record<string, Panel> = {
  choose: CHOOSE,
  validate: VALIDATE,
  compare: COMPARE,
  calibration: CALIBRATION,
  groups: GROUPS,
  rows: ROWS,
  thresholds: THRESHOLDS,
  counts: { Content: Counts },
  costs: { Content: Costs },
  slips: { Content: Slips },
  trade: { Content: Trade },
};

export const LESSON_CHARTS = new Map<string, LessonChart>(
  Object.values(PANELS).flatMap(({ lessonCharts = {} }) => Object.entries<LessonChart>(lessonCharts)),
);
