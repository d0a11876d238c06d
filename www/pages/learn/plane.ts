// Learners are trained on a plane's points in a worker, so that training never blocks the slider.
import {
  type Answer,
  type Learner,
  MOST_POINTS,
  type Pattern,
  type Plane,
  type PlanePoint,
  type Query,
} from "../../core/core.ts";
import type { Remote } from "../../session/remote.ts";
import { startWorker } from "../../session/workers.ts";
import { isAmong, isWhole } from "../../state/stored.ts";
import { isObject } from "../../state/stored-settings.ts";
import type { WorkerMethods } from "../../worker/main.ts";
import { isLearner } from "./learners.ts";

export interface PlaneSetup {
  pattern: Pattern;
  seed: number;
  learners: Learner[];
  /** The chart, the matrix and the curve show this set of points. */
  shown: "test" | "training";
  /** These points replace those of the pattern, or of the user's file, once one has been edited. */
  points?: PlanePoint[];
  /** The user's own points take the place of the pattern. They never go into a link. */
  own?: Plane;
}

export const PLANE: PlaneSetup = { pattern: "moons", seed: 1, learners: [{ tree: 4 }], shown: "test" };

export const PATTERNS: [Pattern, string][] = [
  ["moons", "Two moons"],
  ["blobs", "Two blobs"],
  ["ring", "A ring"],
  ["xor", "Exclusive or"],
];

/** A user may add this many points to those of the largest sample. */
export const MOST_EDITED = MOST_POINTS + 200;

function isPoint(value: unknown): boolean {
  const isNumber = (it: unknown): boolean => typeof it === "number" && Math.abs(it) < 1e6;
  return (
    Array.isArray(value) &&
    value.length === 4 &&
    value.every((it, at) => (at < 2 ? isNumber(it) : typeof it === "boolean"))
  );
}

export function isPlaneSetup(value: unknown): value is PlaneSetup {
  if (!isObject(value)) return false;
  const { pattern, seed, learners, shown, points = [], own } = value;
  return (
    PATTERNS.some(([name]) => name === pattern) &&
    isWhole(seed, 0, 1e9) &&
    Array.isArray(learners) &&
    isWhole(learners.length, 1, 2) &&
    learners.every(isLearner) &&
    isAmong(["test", "training"], shown) &&
    Array.isArray(points) &&
    points.length <= MOST_EDITED &&
    points.every(isPoint) &&
    own === undefined
  );
}

export function planeOf({ own, pattern, seed, points }: PlaneSetup, query: Query): Plane {
  const plane = own ?? query("simulated_plane", pattern, seed);
  return { ...plane, points: points ?? plane.points };
}

let trainer: Remote<WorkerMethods> | undefined;

export function train(setup: PlaneSetup, query: Query): Promise<Answer> {
  if (!trainer || trainer.hasEnded) trainer = startWorker();
  const { learners, shown } = setup;
  return trainer.call("train", {
    plane: planeOf(setup, query),
    learners,
    counts_training: shown === "training",
  });
}
