// The worker that holds the rows answers each question.
// Replicates run in other workers, so that they can be cancelled.
import type { Answer, EncodedJob, Question } from "../core/core.ts";
import type { Build } from "../core/module.ts";
import type { WorkerMethods } from "../worker/main.ts";
import type { RemoteRows } from "./files.ts";
import { CANCELLED, type Remote } from "./remote.ts";
import { startWorker } from "./workers.ts";

const MOST_WORKERS = 8;
/** A worker is worth starting for this many resampled rows. */
const EFFORT_EACH = 1e7;
/** All the copies of a job may take this many bytes together. */
const JOB_BYTES = 2e8;
const BATCHES = 60;
const SETTLE_MS = 40;

export interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}

async function runReplicates(
  build: Build,
  question: Question,
  job: EncodedJob,
  watch: Watch,
): Promise<Uint8Array> {
  const { bytes, replicates, effort } = job;
  const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  const copies = JOB_BYTES / (2 * bytes.length);
  const length = Math.ceil(Math.min(cores, copies, replicates, (replicates * effort) / EFFORT_EACH));
  const workers = Array.from({ length }, () => startWorker(build));
  const endAll = (): void => {
    for (const worker of workers) worker.end();
  };
  watch.signal.addEventListener("abort", endAll);
  let [next, done] = [0, 0];
  let values: Float64Array | undefined;
  const work = async (worker: Remote<WorkerMethods>): Promise<void> => {
    await worker.call("takeJob", [question, bytes]);
    while (next < replicates) {
      const [from, count] = [next, Math.min(Math.ceil(replicates / BATCHES), replicates - next)];
      next += count;
      const batch = await worker.call("run", [from, next]);
      values ??= new Float64Array((batch.length / count) * replicates);
      values.set(batch, (batch.length / count) * from);
      done += count;
      watch.onProgress(done / replicates);
    }
  };
  await Promise.all(workers.map(work)).finally(endAll);
  return new Uint8Array(values?.buffer ?? new ArrayBuffer(0));
}

async function answerOne(rows: RemoteRows, question: Question, watch: Watch): Promise<Answer> {
  // While the worker is busy, a drag asks many questions. All but the last are cancelled before this call returns.
  const job = await rows.query("job", question);
  // Workers are costly to start, so resampling also waits to see whether the drag goes on.
  if (job) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  if (watch.signal.aborted) throw CANCELLED;
  const replicates = job && (await runReplicates(rows.build, question, job, watch));
  const answer = await rows.query("answer", question, replicates);
  if (job) rows.resampled.set(JSON.stringify(question), answer);
  return answer;
}

export function knownAnswers(rows: RemoteRows | undefined, questions: Question[]): Answer[] {
  return questions.flatMap((question) => rows?.resampled.get(JSON.stringify(question)) ?? []);
}

export async function answerAll(rows: RemoteRows, questions: Question[], watch: Watch): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const [at, question] of questions.entries()) {
    const onProgress = (share: number): void => watch.onProgress((at + share) / questions.length);
    const [known] = knownAnswers(rows, [question]);
    answers.push(known ?? (await answerOne(rows, question, { ...watch, onProgress })));
  }
  return answers;
}
