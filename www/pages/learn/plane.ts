// A plane has points of two classes, and the learners that are trained on them.
import {
  type Answer,
  type Learner,
  MOST_POINTS,
  type Pattern,
  type Plane,
  type PlanePoint,
  type Query,
} from "../../core/core.ts";
import { isAmong, isListOf, isObject, isWhole } from "../../state/guards.ts";
import { backend } from "./backend.ts";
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
  own?: OwnPoints;
}

export interface OwnPoints {
  plane: Plane;
  /** The points are kept in this tab under this key, which a link holds in their place. */
  key: string;
  /** The points come from these columns of the files with these names. */
  features: [number, number];
  names: string;
  /** This text changes with all else that the points depend on. */
  source: string;
}

export const PLANE: PlaneSetup = { pattern: "moons", seed: 1, learners: [{ tree: 4 }], shown: "test" };

export const PATTERNS = { moons: "Two moons", blobs: "Two blobs", ring: "A ring", xor: "Exclusive or" };

/** A user may add this many points to those of the largest sample. */
export const MOST_EDITED = MOST_POINTS + 200;

function isPoint(value: unknown): boolean {
  const isNumber = (part: unknown): boolean => typeof part === "number" && Math.abs(part) < 1e6;
  return (
    Array.isArray(value) &&
    value.length === 4 &&
    value.every((part, at) => (at < 2 ? isNumber(part) : typeof part === "boolean"))
  );
}

export function isPlaneSetup(value: unknown): value is PlaneSetup {
  if (!isObject(value)) return false;
  const { pattern, seed, learners, shown, points = [], own } = value;
  return (
    isAmong(Object.keys(PATTERNS), pattern) &&
    isWhole(seed, 0, 1e9) &&
    isListOf(learners, isLearner) &&
    isWhole(learners.length, 1, 2) &&
    isAmong(["test", "training"], shown) &&
    isListOf(points, isPoint) &&
    points.length <= MOST_EDITED &&
    own === undefined
  );
}

export function planeOf({ own, pattern, seed, points }: PlaneSetup, query: Query): Plane {
  const plane = own?.plane ?? query("simulated_plane", pattern, seed);
  return { ...plane, points: points ?? plane.points };
}

export function train(setup: PlaneSetup, query: Query): Promise<Answer> {
  const [plane, counts_training] = [planeOf(setup, query), setup.shown === "training"];
  return backend.train({ plane, learners: setup.learners, counts_training });
}
