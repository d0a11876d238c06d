import {
  type Bounds,
  DESIGNS,
  type Design,
  type Experiment,
  type Learner,
  type Question,
  type Settings,
} from "../../core/core.ts";
import { isObject, isWhole } from "../../state/stored.ts";

export interface LabSetup {
  learner: Learner;
  /** All the designs are drawn, and the last is the chosen one. */
  designs: Design[];
  /** With a size, the learning curve is shown in place of the designs, and that point is marked. */
  size: number | null;
}

export const LAB: LabSetup = { learner: "logistic", designs: ["holdout"], size: null };

export const NEIGHBOURS: Bounds = { min: 1, max: 99, is_whole: true, is_open: false };
export const DEPTH: Bounds = { ...NEIGHBOURS, max: 30 };

export function isLabSetup(value: unknown): value is LabSetup {
  if (!isObject(value)) return false;
  const { learner, designs, size } = value;
  const hasOneSetting = isObject(learner) && Object.keys(learner).length === 1;
  return (
    (learner === "logistic" ||
      (hasOneSetting &&
        (isWhole(learner.neighbours, 1, NEIGHBOURS.max) || isWhole(learner.tree, 1, DEPTH.max)))) &&
    Array.isArray(designs) &&
    isWhole(designs.length, 1, DESIGNS.length) &&
    designs.every((design) => DESIGNS.some(([name]) => name === design)) &&
    (size === null || isWhole(size, 0, 99))
  );
}

export function labQuestions({ plan: { seed } }: Settings, lab?: LabSetup): Question[] {
  if (!lab) return [];
  const estimates = lab.designs.map((design): Experiment => ({ estimate: [lab.learner, design] }));
  const experiments = lab.size === null ? estimates : [{ learning: lab.learner }];
  return experiments.map((experiment) => ({ lab: { experiment, seed } }));
}
