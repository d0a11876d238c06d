// Each kind of learner has the one or two settings that take it from underfitting to overfitting.
import type { Bounds, Learner } from "../../core/core.ts";
import { isObject } from "../../state/guards.ts";

export interface Dial {
  label: string;
  /** A slider stops at these values, and any value between the first and the last can be typed. */
  stops: number[];
  usual: number;
}

const EPOCHS = [1, 2, 3, 5, 10, 30, 100, 300, 1000, 3000];
const C: Dial = { label: "C", stops: [0.001, 0.01, 0.1, 1, 10, 100, 1000], usual: 1 };

export const LEARNERS = {
  polynomial: {
    name: "logistic regression",
    dials: [{ label: "Degree", stops: [1, 2, 3, 4, 5, 6, 7, 8, 9], usual: 1 }, C],
  },
  neighbours: {
    name: "nearest neighbours",
    dials: [{ label: "Neighbours", stops: [1, 3, 5, 9, 15, 25, 49, 99], usual: 5 }],
  },
  tree: { name: "decision tree", dials: [{ label: "Depth", stops: [1, 2, 3, 4, 5, 7, 10, 30], usual: 4 }] },
  perceptron: { name: "perceptron", dials: [{ label: "Epochs", stops: EPOCHS.slice(0, 7), usual: 10 }] },
  network: {
    name: "neural network",
    dials: [
      { label: "Units", stops: [1, 2, 3, 4, 6, 8, 16, 32], usual: 6 },
      { label: "Epochs", stops: EPOCHS, usual: 100 },
    ],
  },
  svm: {
    name: "support vector machine",
    dials: [C, { label: "γ", stops: [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], usual: 0.1 }],
  },
} satisfies Record<string, { name: string; dials: Dial[] }>;

export type LearnerKind = keyof typeof LEARNERS;
export const KINDS = Object.keys(LEARNERS) as LearnerKind[];

export function boundsOf({ stops }: Dial): Bounds {
  const [min = 0, max = 0] = [stops[0], stops.at(-1)];
  return { min, max, is_whole: min >= 1, is_open: false };
}

export function partsOf(learner: Learner): [kind: LearnerKind, values: number[]] {
  if (learner === "logistic") return ["polynomial", [1, 1]];
  const [[kind, values] = []] = Object.entries(learner);
  return [kind as LearnerKind, [values].flat() as number[]];
}

export function learnerOf(
  kind: LearnerKind,
  values = LEARNERS[kind].dials.map((dial) => dial.usual),
): Learner {
  return { [kind]: values.length > 1 ? values : values[0] } as Learner;
}

export function isLearner(value: unknown): value is Learner {
  if (value === "logistic") return true;
  if (!isObject(value) || Object.keys(value).length !== 1) return false;
  const [kind, values] = partsOf(value as Learner);
  const fits = (dial: Dial, at: number): boolean => {
    const [{ min, max, is_whole }, number] = [boundsOf(dial), values[at]];
    return typeof number === "number" && number >= min && number <= max && (!is_whole || number % 1 === 0);
  };
  const dials = KINDS.includes(kind) ? LEARNERS[kind].dials : [];
  return (
    dials.length === values.length && Array.isArray(value[kind]) === dials.length > 1 && dials.every(fits)
  );
}
