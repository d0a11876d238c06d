// The lab's settings, and its results, which are kept for as long as their rows are.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Design, Experiment, Findings, LabResult, Learner, View } from "../core.ts";
import type { RowsOf } from "../session/dataset.ts";
import { refusalOf, resample, type Watch } from "../session/resample.ts";
import { isObject, isWhole } from "../stored.ts";

export interface LabSetup {
  learner: Learner;
  /** All are drawn; the last is the chosen one. */
  designs: Design[];
  /** The marked point of the learning curve, which then takes the place of the designs. */
  size: number | null;
}

export const LAB: LabSetup = { learner: "logistic", designs: ["holdout"], size: null };

export const DESIGNS: Record<Design, [title: string, about: string]> = {
  training: ["Training rows", "Trains on all rows and tests on the same ones."],
  holdout: ["Holdout", "Trains on a random two thirds and tests on the rest."],
  subsample: ["Subsampling", "Averages five random holdouts."],
  stratified: ["Stratified", "A holdout in which both parts keep the classes' shares."],
  over: ["Oversampled", "A stratified holdout that repeats rare training rows until the classes are equal."],
  under: [
    "Undersampled",
    "A stratified holdout that drops common training rows until the classes are equal.",
  ],
  kfold: ["5-fold", "Five stratified parts take turns as the test set."],
  bootstrap: [
    "Bootstrap",
    "Trains on rows drawn with replacement and tests on those never drawn; averages five draws.",
  ],
};

export const MOST_NEIGHBOURS = 99;
export const MOST_DEPTH = 30;

export function isLabSetup(value: unknown): value is LabSetup {
  if (!isObject(value)) return false;
  const { learner, designs, size } = value;
  const hasOneSetting = isObject(learner) && Object.keys(learner).length === 1;
  return (
    (learner === "logistic" ||
      (hasOneSetting &&
        (isWhole(learner.neighbours, 1, MOST_NEIGHBOURS) || isWhole(learner.tree, 1, MOST_DEPTH)))) &&
    Array.isArray(designs) &&
    isWhole(designs.length, 1, Object.keys(DESIGNS).length) &&
    designs.every((design) => Object.hasOwn(DESIGNS, design)) &&
    (size === null || isWhole(size, 0, 99))
  );
}

const results = new WeakMap<RowsOf, Map<string, LabResult>>();

function experimentsOf({ learner, designs, size }: LabSetup): Experiment[] {
  return size === null ? designs.map((design) => ({ estimate: [learner, design] })) : [{ learning: learner }];
}

function keyOf(view: View, experiment: Experiment): string {
  return JSON.stringify([view.plan.seed, experiment]);
}

export function foundSoFar(rows: RowsOf, view: View, lab: LabSetup): Findings {
  const found = experimentsOf(lab).flatMap(
    (experiment) => results.get(rows)?.get(keyOf(view, experiment)) ?? [],
  );
  return {
    estimates: found.flatMap((result) => ("estimate" in result ? [result.estimate] : [])),
    learning: found.flatMap((result) => ("learning" in result ? result.learning : [])),
  };
}

export async function runExperiment(
  rows: RowsOf,
  view: View,
  experiment: Experiment,
  watch: Watch,
): Promise<LabResult> {
  const known = results.get(rows) ?? new Map<string, LabResult>();
  results.set(rows, known);
  const key = keyOf(view, experiment);
  const result =
    known.get(key) ?? ((await resample(rows, view, { lab: experiment }, watch)) as { lab: LabResult }).lab;
  known.set(key, result);
  return result;
}

export async function runLab(
  rows: RowsOf,
  view: View,
  lab: LabSetup,
  { signal, onProgress }: Watch,
): Promise<void> {
  const missing = experimentsOf(lab).filter((experiment) => !results.get(rows)?.has(keyOf(view, experiment)));
  for (const [at, experiment] of missing.entries()) {
    onProgress?.(at / missing.length);
    await runExperiment(rows, view, experiment, {
      signal,
      onProgress: (share) => onProgress?.((at + share) / missing.length),
    });
  }
}

export interface LabRun {
  /** While it runs. */
  share?: number;
  refusal?: string;
  isCancelled?: boolean;
  start(): void;
  cancel(): void;
}

/** Work that can be watched and cancelled. It is given up when `about` changes. */
export function useWork(work: (watch: Watch) => Promise<unknown>, about: unknown[]): LabRun {
  const [status, setStatus] = useState<Omit<LabRun, "start" | "cancel">>({});
  const running = useRef<AbortController>(undefined);
  const start = (): void => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const tell = (news: typeof status): void => void (signal.aborted || setStatus(news));
    work({ signal, onProgress: (share) => tell({ share }) }).then(
      () => tell({}),
      (thrown) => tell(refusalOf(thrown)),
    );
  };
  const stop = (isCancelled: boolean): void => {
    running.current?.abort();
    setStatus({ isCancelled });
  };
  useEffect(() => () => stop(false), about);
  return { ...status, start, cancel: () => stop(true) };
}

export function useLab(
  rows: RowsOf | undefined,
  view: View,
  lab?: LabSetup,
): { findings: Findings; training: LabRun } {
  const about = [rows, lab && JSON.stringify([view.plan.seed, experimentsOf(lab)])];
  const training = useWork(async (watch) => rows && lab && runLab(rows, view, lab, watch), about);
  useEffect(() => void (lab && training.start()), about);
  const found = rows && lab ? foundSoFar(rows, view, lab) : {};
  const findings = useMemo(() => found, [...about, found.estimates?.length, found.learning?.length]);
  return { findings, training };
}
