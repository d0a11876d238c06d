// The page and the command share out a job's replicates in the same way.
import type { EncodedJob } from "./core.ts";

const MOST_WORKERS = 8;
/** A worker is worth starting for this many resampled rows. */
const EFFORT_EACH = 1e7;
/** All the copies of a job may take this many bytes together. */
const JOB_BYTES = 2e8;
const BATCHES = 60;

export function workersFor({ bytes, replicates, effort }: EncodedJob, cores: number): number {
  const copies = JOB_BYTES / (2 * bytes.length);
  return Math.ceil(Math.min(cores, MOST_WORKERS, copies, replicates, (replicates * effort) / EFFORT_EACH));
}

export type Batch = [from: number, to: number];

export function batchesOf({ replicates }: EncodedJob): Batch[] {
  const size = Math.ceil(replicates / BATCHES);
  const batch = (_: unknown, at: number): Batch => [at * size, Math.min((at + 1) * size, replicates)];
  return Array.from({ length: Math.ceil(replicates / size) }, batch);
}

export function joined(batches: Float64Array[]): Float64Array<ArrayBuffer> {
  const values = new Float64Array(batches.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const batch of batches) {
    values.set(batch, at);
    at += batch.length;
  }
  return values;
}
