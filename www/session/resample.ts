// Shares a job's replicates among disposable workers. Cancelling ends those, and never the one with the rows.
import { isInputError, messageOf, type Outcome, type Task, type View } from "../core.ts";
import type { RowsOf } from "./dataset.ts";
import { CANCELLED } from "./remote.ts";
import { startWorker } from "./workers.ts";

const MOST_WORKERS = 8;
const BATCHES = 60;

export interface Watch {
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** What there is to say of work that did not finish: nothing, if it was cancelled. */
export function refusalOf(thrown: unknown): { refusal?: string } {
  return thrown === CANCELLED ? {} : { refusal: isInputError(thrown) ? thrown.message : messageOf(thrown) };
}

export async function resample(
  rows: RowsOf,
  view: View,
  task: Task,
  { signal, onProgress }: Watch,
): Promise<Outcome> {
  const { copies, replicates } = await rows.job(
    view,
    task,
    Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS),
  );
  if (signal?.aborted) throw CANCELLED;
  const workers = copies.map((job) => ({ job, remote: startWorker(rows.build) }));
  const end = (): void => {
    for (const { remote } of workers) remote.end();
  };
  signal?.addEventListener("abort", end);
  const size = Math.ceil(replicates / BATCHES);
  let [next, done] = [0, 0];
  let values: Float64Array | undefined;
  const work = async ({ job, remote }: (typeof workers)[number]): Promise<void> => {
    await remote.call("take", job, undefined, [job.buffer]);
    while (next < replicates) {
      const from = next;
      next = Math.min(from + size, replicates);
      const count = next - from;
      const batch = await remote.call("run", [from, next]);
      values ??= new Float64Array((batch.length / count) * replicates);
      values.set(batch, (batch.length / count) * from);
      done += count;
      onProgress?.(done / replicates);
    }
  };
  await Promise.all(workers.map(work)).finally(end);
  return rows.ask("conclude", view, task, values ?? new Float64Array());
}
