// The rows of the loaded files stay in a worker. The page gets a copy of each evaluation's sweeps.
import {
  type Answer,
  type Checks,
  type Choices,
  messageOf,
  type Query,
  type QueryArgs,
  type QueryName,
  queryOf,
  type Reply,
  type Session,
  type Summary,
  type Variant,
} from "../core/core.ts";
import { PIECE_STEPS, piecesOf, STEP_BYTES } from "../core/steps.ts";
import { FORMATS } from "../io/formats.ts";
import type { Workbook } from "../io/source.ts";
import type { HelpRequest } from "../worker/main.ts";
import type { Slice } from "../worker/relay.ts";
import { buffersOf } from "../worker/serve.ts";
import { CANCELLED } from "./remote.ts";
import { helperCount, newInstance, startWorker, takeInstance, takeWorker, type Worker } from "./workers.ts";

const READER_URLS = import.meta.glob<string>("../io/readers/*.ts", {
  query: "?worker&url",
  import: "default",
  eager: true,
});

export interface Evaluation {
  summary: Summary;
  session: Session;
  query: Query;
  /** The sandbox's scores come from no file, so it has no rows. */
  rows?: RemoteRows;
  /** The columns are features and not scores, so a report's figures would mean nothing. */
  hasNoReport?: boolean;
}

export type FileEvaluation = Evaluation & { rows: RemoteRows };

export interface RemoteRows {
  query<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): Promise<Variant<Reply, Name>>;
  /** Finished resampling is kept here, under the JSON of its question. */
  resampled: Map<string, Answer>;
  onResampled?(): void;
}

export const isFromDisk = (): boolean => !/^https?:/.test(origin) || document.URL.startsWith("file:");

/** Answers a worker that cannot read its files. */
export async function sendSlice(
  worker: Worker,
  files: File[],
  { request, file, from, to }: Slice,
): Promise<void> {
  const bytes = await (files[file] as File).slice(from, to).arrayBuffer().catch(messageOf);
  await worker.call("reply", [request, bytes], undefined, typeof bytes === "string" ? [] : [bytes]);
}

export class LoadedFiles {
  workbooks: Workbook[] = [];
  private started?: Worker;

  /** The files are kept, so that they can be read again if the worker dies. An example leaves the spares alone. */
  constructor(
    readonly files: File[],
    private readonly isExample = false,
  ) {}

  /** The first screen needs no worker, so one starts only when it is used. */
  get worker(): Worker {
    this.started ??= this.isExample ? startWorker() : takeWorker("rows");
    return this.started;
  }

  get hasEnded(): boolean {
    return this.started?.hasEnded ?? false;
  }

  end(): void {
    this.started?.end();
  }

  async load(
    choices: Choices,
    chosen: Record<string, string> = {},
    onProgress?: (share: number) => void,
  ): Promise<void> {
    const sheets = new Map(Object.entries(chosen));
    const url = (name: string): string =>
      new URL(READER_URLS[`../io/readers/${name}.ts`] ?? "", document.baseURI).href;
    const readers = new Map(import.meta.env.IS_INLINE ? [] : FORMATS.map(({ name }) => [name, url(name)]));
    const job = {
      files: this.files,
      sheets,
      readers,
      isFromDisk: isFromDisk(),
      choices,
      helpers: helperCount(),
    };
    const helpers: Worker[] = [];
    const help = async ({ request, helper, file, job }: HelpRequest): Promise<void> => {
      helpers[helper] ??= takeWorker("helper");
      const segment = await helpers[helper]
        .call("readSegment", [this.files[file] as File, job])
        .catch(() => undefined);
      await this.worker.call("reply", [request, segment], undefined, buffersOf(segment));
    };
    try {
      this.workbooks = await this.worker.call("load", job, (update) => {
        if (typeof update === "number") onProgress?.(update);
        // If the worker has ended, the call above reports it.
        else ("helper" in update ? help(update) : sendSlice(this.worker, this.files, update)).catch(() => {});
      });
    } finally {
      // The end of a worker slows the others for a moment, so it waits until the sort is likely to be over.
      for (const helper of helpers) setTimeout(() => helper?.end(), 500);
    }
  }

  query(evaluation?: number): RemoteRows["query"] {
    return (name, ...args) => this.worker.call("query", { evaluation, name, args }) as Promise<never>;
  }

  async evaluate(choices: Choices, checks: Checks = "skip"): Promise<FileEvaluation> {
    const [[summary, evaluation], core] = await Promise.all([
      this.worker.call("evaluate", [choices, checks]),
      this.isExample ? newInstance() : takeInstance(),
    ]);
    const session = new core.Session();
    const query = queryOf(session);
    query("receive", summary);
    await this.fetchSweeps(session, summary, evaluation);
    for (const [model, { has_breakdown }] of summary.models.entries()) {
      if (has_breakdown) query("receive_breakdown", model, await this.query(evaluation)("breakdown", model));
    }
    return { summary, session, query, rows: { query: this.query(evaluation), resampled: new Map() } };
  }

  private async fetchSweeps(session: Session, summary: Summary, evaluation: number): Promise<void> {
    const pieces = piecesOf(summary);
    // The worker answers in the order of the calls, so the pieces arrive in order.
    const carry = async (): Promise<void> => {
      let buffer: Uint8Array = new Uint8Array(PIECE_STEPS * STEP_BYTES);
      const onFilled = (filled: Uint8Array): void => {
        buffer = filled;
      };
      for (const piece of pieces) {
        await this.worker.call("steps", { ...piece, evaluation, buffer }, onFilled, [buffer.buffer]);
        if (buffer.length === 0) throw CANCELLED;
        session.append_steps(piece.model, piece.steps, buffer);
      }
    };
    await Promise.all([carry(), carry(), carry()]);
  }
}
