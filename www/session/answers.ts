// The worker that holds the rows answers each question.
// Replicates run in other workers, so that they can be cancelled.
import type { Answer, EncodedJob, Question } from "../core/core.ts";
import { type Batch, batchesOf, joined, workersFor } from "../core/jobs.ts";
import { PROGRESS_MS } from "../worker/serve.ts";
import type { RemoteRows } from "./files.ts";
import { CANCELLED } from "./remote.ts";
import { takeWorker, type Worker } from "./workers.ts";

const SETTLE_MS = 40;
/** A question that comes this soon after a cancelled one is taken for part of a drag. */
const DRAG_MS = 250;

const turns = new WeakMap<RemoteRows, Promise<void>>();
let lastCancelled = Number.NEGATIVE_INFINITY;

export interface Watch {
  signal: AbortSignal;
  onProgress(share: number): void;
}

async function runReplicates(
  question: Question,
  job: EncodedJob,
  watch: Watch,
): Promise<Uint8Array<ArrayBuffer>> {
  const [{ bytes }, length] = [job, workersFor(job, navigator.hardwareConcurrency || 1)];
  const workers = Array.from({ length }, () => takeWorker("helper"));
  const endAll = (): void => {
    for (const worker of workers) worker.end();
  };
  watch.signal.addEventListener("abort", endAll);
  const [batches, values] = [batchesOf(job), [] as Float64Array[]];
  let [next, done, reported] = [0, 0, performance.now()];
  const runBatches = async (worker: Worker): Promise<void> => {
    for (let at = next++; at < batches.length; at = next++) {
      values[at] = await worker.call("run", batches[at] as Batch);
      done++;
      if (performance.now() - reported < PROGRESS_MS) continue;
      reported = performance.now();
      watch.onProgress(done / batches.length);
    }
  };
  const work = async (worker: Worker, at: number): Promise<void> => {
    // The last worker gets the job itself, because a copy of a large one would freeze the page.
    await worker.call("takeJob", [question, bytes], undefined, at === length - 1 ? [bytes.buffer] : []);
    // With a second batch waiting, the worker does not stand idle while the page takes the first.
    await Promise.all([runBatches(worker), runBatches(worker)]);
  };
  await Promise.all(workers.map(work)).finally(endAll);
  return new Uint8Array(joined(values).buffer);
}

async function answerOne(rows: RemoteRows, question: Question, watch: Watch): Promise<Answer> {
  const settled = new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  // While the worker is busy, a drag asks many questions. All but the last are cancelled before their turn.
  const asked = (turns.get(rows) ?? Promise.resolve()).then(() =>
    watch.signal.aborted ? null : rows.query("job", question),
  );
  turns.set(
    rows,
    asked.then(
      () => {},
      () => {},
    ),
  );
  const job = await asked;
  // Workers are costly to start, so resampling also waits to see whether a drag goes on.
  if (job && performance.now() - lastCancelled < DRAG_MS) await settled;
  if (watch.signal.aborted) throw CANCELLED;
  const replicates = job && (await runReplicates(question, job, watch));
  const answer = await rows.query("answer", question, replicates);
  if (!job) return answer;
  rows.resampled.set(JSON.stringify(question), answer);
  rows.onResampled?.();
  return answer;
}

export function knownAnswers(rows: RemoteRows | undefined, questions: Question[]): Answer[] {
  return questions.flatMap((question) => rows?.resampled.get(JSON.stringify(question)) ?? []);
}

export async function answerAll(rows: RemoteRows, questions: Question[], watch: Watch): Promise<Answer[]> {
  const answers: Answer[] = [];
  watch.signal.addEventListener("abort", () => {
    if (answers.length < questions.length) lastCancelled = performance.now();
  });
  for (const [at, question] of questions.entries()) {
    const onProgress = (share: number): void => watch.onProgress((at + share) / questions.length);
    const [known] = knownAnswers(rows, [question]);
    answers.push(known ?? (await answerOne(rows, question, { ...watch, onProgress })));
  }
  return answers;
}
