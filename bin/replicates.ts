// Each thread takes the next batch of a job's replicates, until none is left.
import type { Core, EncodedJob, Question } from "../www/core/core.ts";
import { batchesOf, joined, workersFor } from "../www/core/jobs.ts";
import { CORES, sharedCounters, startHelpers } from "./helpers.ts";

export interface SharedJob {
  question: Question;
  job: EncodedJob;
  /** So many batches have been taken. */
  taken: Int32Array;
}

type Runner = InstanceType<Core["ResampleRunner"]>;

export function runBatches(
  core: Core,
  { question, job, taken }: SharedJob,
  give: (at: number, values: Float64Array) => void,
): Runner {
  const [runner, batches] = [new core.ResampleRunner(question, job.bytes), batchesOf(job)];
  for (;;) {
    const at = Atomics.add(taken, 0, 1);
    const batch = batches[at];
    if (!batch) return runner;
    give(at, runner.run(...batch));
  }
}

export function replicate(core: Core, question: Question, job: EncodedJob): Float64Array {
  const [shared, done] = [{ question, job, taken: sharedCounters(1) }, new Map<number, Float64Array>()];
  const helpers = startHelpers<[number, Float64Array]>(workersFor(job, CORES) - 1, () => shared);
  const runner = runBatches(core, shared, (at, values) => done.set(at, values));
  const all = batchesOf(job).map((batch, at) => {
    for (const [part, values] of helpers.arrived()) done.set(part, values);
    // Doing a batch again is as quick as waiting for it, and needs no helper to be alive.
    return done.get(at) ?? runner.run(...batch);
  });
  helpers.end();
  runner.free();
  return joined(all);
}
