import {
  DESIGNS,
  type Design,
  type Experiment,
  type Learner,
  type Query,
  type Question,
  type Settings,
} from "../../core/core.ts";
import type { LessonChart } from "../../panels/view.ts";
import { LESSON_CHARTS } from "../../panels/views.ts";
import { isListOf, isObject, isWhole } from "../../state/guards.ts";
import { isLearner } from "./learners.ts";

export interface LabSetup {
  learner: Learner;
  /** All the designs are drawn, and the last is the chosen one. */
  designs: Design[];
  /** With a size, the learning curve is shown in place of the designs, and that point is marked. */
  size: number | null;
}

export const LAB: LabSetup = { learner: "logistic", designs: ["holdout"], size: null };

export function isLabSetup(value: unknown): value is LabSetup {
  if (!isObject(value)) return false;
  const { learner, designs, size } = value;
  return (
    isLearner(learner) &&
    isListOf(designs, (design) => DESIGNS.some(([name]) => name === design)) &&
    isWhole(designs.length, 1, DESIGNS.length) &&
    (size === null || isWhole(size, 0, 99))
  );
}

/** The panel of the verdict needs what the chart of its gains needs. */
export const lessonChartOf = (panel: string): LessonChart | undefined =>
  LESSON_CHARTS.get(panel === "verdict" ? "verdict_gains" : panel);

/** Returns what a stage asks of the rows: the lab's experiments, or else the answers that its charts draw. */
export function questionsOf(
  { query, settings, lab }: { query: Query; settings: Settings; lab?: LabSetup },
  panels: string[] = [],
): Question[] {
  const kinds = panels.flatMap((name) => lessonChartOf(name)?.question ?? []);
  if (kinds.length === 0) return labQuestions(settings, lab);
  return query("questions", settings).filter((question) => kinds.some((kind) => kind in question));
}

function labQuestions({ seed }: Settings, lab?: LabSetup): Question[] {
  if (!lab) return [];
  const estimates = lab.designs.map((design): Experiment => ({ estimate: [lab.learner, design] }));
  const experiments = lab.size === null ? estimates : [{ learning: lab.learner }];
  return experiments.map((experiment) => ({ lab: { experiment, seed } }));
}
