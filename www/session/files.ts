// The rows of the loaded files stay in a worker. The page gets a copy of each evaluation's sweeps.
import {
  type Answer,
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
import type { Build } from "../core/module.ts";
import { FORMATS } from "../io/formats.ts";
import type { Workbook } from "../io/source.ts";
import type { Piece, WorkerMethods } from "../worker/main.ts";
import type { Slice } from "../worker/relay.ts";
import { CANCELLED, type Remote } from "./remote.ts";
import { takeInstance, takeWorker } from "./workers.ts";

/** The page copies this many steps in about a millisecond. */
const PIECE_STEPS = 1 << 16;
/** A step has a score and two sums of weights. */
const STEP_BYTES = 24;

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
}

export interface RemoteRows {
  build: Build;
  query<Name extends QueryName>(name: Name, ...args: QueryArgs<Name>): Promise<Variant<Reply, Name>>;
  /** Finished resampling is kept here, under the JSON of its question. */
  resampled: Map<string, Answer>;
  /** Reports need the full build. Files that are in the small build are read again. */
  inFullBuild(signal: AbortSignal): Promise<Required<Evaluation>>;
}

export class LoadedFiles {
  readonly worker: Remote<WorkerMethods>;
  workbooks: Workbook[] = [];

  /** The files are kept, so that they can be read again if the worker dies. */
  constructor(
    readonly files: File[],
    private readonly build: Build,
  ) {
    this.worker = takeWorker(build);
  }

  async load(sheets: Record<string, string> = {}, onProgress?: (share: number) => void): Promise<void> {
    const url = (name: string): string =>
      new URL(READER_URLS[`../io/readers/${name}.ts`] ?? "", document.baseURI).href;
    const readers = new Map(import.meta.env.IS_INLINE ? [] : FORMATS.map(({ name }) => [name, url(name)]));
    const isFromDisk = !/^https?:/.test(origin) || document.URL.startsWith("file:");
    const job = { files: this.files, sheets: new Map(Object.entries(sheets)), readers, isFromDisk };
    this.workbooks = await this.worker.call("load", job, (update) => {
      if (typeof update === "number") onProgress?.(update);
      // If the worker has ended, the call above reports it.
      else this.sendSlice(update).catch(() => {});
    });
  }

  private async sendSlice({ request, file, from, to }: Slice): Promise<void> {
    const bytes = await (this.files[file] as File).slice(from, to).arrayBuffer().catch(messageOf);
    await this.worker.call(
      "takeSlice",
      [request, bytes],
      undefined,
      typeof bytes === "string" ? [] : [bytes],
    );
  }

  query(evaluation?: number): RemoteRows["query"] {
    return (name, ...args) => this.worker.call("query", { evaluation, name, args }) as Promise<never>;
  }

  async evaluate(choices: Choices): Promise<Required<Evaluation>> {
    const [[summary, evaluation], core] = await Promise.all([
      this.worker.call("evaluate", choices),
      takeInstance(this.build),
    ]);
    const session = new core.Session();
    const query = queryOf(session);
    query("receive", summary);
    await this.fetchSweeps(session, summary, evaluation);
    // Only the user's covariates give a model a breakdown.
    const { rows: _, costs, ...named } = summary.conditions;
    if ([...Object.values(named), ...Object.values(costs)].some(Boolean)) {
      for (const model of summary.models.keys())
        query("receive_breakdown", model, await this.query(evaluation)("breakdown", model));
    }
    const inFullBuild: RemoteRows["inFullBuild"] = async (signal) =>
      this.build === "full" ? { summary, session, query, rows } : evaluateInFull(this.files, choices, signal);
    const rows = { build: this.build, query: this.query(evaluation), resampled: new Map(), inFullBuild };
    return { summary, session, query, rows };
  }

  private async fetchSweeps(session: Session, summary: Summary, evaluation: number): Promise<void> {
    const pieces = (function* (): Generator<Piece> {
      for (const [model, { steps }] of summary.models.entries()) {
        for (let after = 0; after < steps; after += PIECE_STEPS)
          yield { model, after, steps: Math.min(PIECE_STEPS, steps - after) };
      }
    })();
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

/** Evaluates small files in the full build, and keeps their worker until the signal is aborted. */
export async function evaluateInFull(
  files: File[],
  choices: Choices,
  signal: AbortSignal,
): Promise<Required<Evaluation>> {
  const loaded = new LoadedFiles(files, "full");
  signal.addEventListener("abort", () => loaded.worker.end());
  try {
    await loaded.load();
    return await loaded.evaluate(choices);
  } catch (thrown) {
    loaded.worker.end();
    throw thrown;
  }
}
