// Files in a worker, and the analyses made of them.
import type { Choices, Explorer, Summary, Task, View } from "../core.ts";
import type { Workbook } from "../files/source.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import type { WorkerMethods } from "../worker/main.ts";
import parquetReader from "../worker/parquet.ts?worker&url";
import type { Piece, Questions } from "../worker/rows.ts";
import workbookReader from "../worker/workbook.ts?worker&url";
import type { Build } from "./module.ts";
import { CANCELLED, type Remote } from "./remote.ts";
import { takeInstance, takeWorker } from "./workers.ts";

/** Few enough that the page takes them in about a millisecond. */
const PIECE_STEPS = 1 << 16;
/** A score and two sums of weights. */
const STEP_BYTES = 24;

export interface Analysis {
  summary: Summary;
  explorer: Explorer;
  /** Absent where the scores come from no file. */
  rows?: RowsOf;
}

/** The rows in the worker, as one reading has them. */
export interface RowsOf {
  build: Build;
  ask<K extends keyof Questions>(
    question: K,
    ...args: Parameters<Questions[K]>
  ): Promise<ReturnType<Questions[K]>>;
  job(view: View, task: Task, cores: number): Promise<{ copies: Uint8Array[]; replicates: number }>;
}

export function buildFor(example?: ExampleName | null): Build {
  return example && !("isForLab" in EXAMPLES[example]) ? "small" : "fast";
}

export class Dataset {
  readonly rows: Remote<WorkerMethods>;
  workbooks: Workbook[] = [];

  /** The files are kept, to start again from if the worker dies. */
  constructor(
    readonly files: File[],
    private readonly build: Build,
  ) {
    this.rows = takeWorker(build);
  }

  async load(sheets: Record<string, string> = {}, onProgress?: (share: number) => void): Promise<void> {
    const absolute = (url: string): string => new URL(url, location.href).href;
    const readers = { workbook: absolute(workbookReader), parquet: absolute(parquetReader) };
    const job = { files: this.files, sheets, readers };
    this.workbooks = await this.rows.call("load", job, onProgress);
  }

  async analyse(choices: Choices): Promise<Analysis> {
    const [{ summary, reading }, core] = await Promise.all([
      this.rows.call("analyse", choices),
      takeInstance(this.build),
    ]);
    const explorer = new core.Explorer(summary);
    await this.fetchSweeps(explorer, summary, reading);
    const rows: RowsOf = {
      build: this.build,
      ask: (question, ...args) => this.rows.call("ask", { reading, question, args }) as Promise<never>,
      job: async (view, task, cores) => {
        const copies: Uint8Array[] = [];
        return {
          copies,
          replicates: await this.rows.call("job", { reading, view, task, cores }, (copy) =>
            copies.push(copy),
          ),
        };
      },
    };
    return { summary, explorer, rows };
  }

  private async fetchSweeps(explorer: Explorer, summary: Summary, reading: number): Promise<void> {
    const pieces = summary.models.flatMap(({ steps }, model) =>
      Array.from(
        { length: Math.ceil(steps / PIECE_STEPS) },
        (_, at): Piece => ({
          model,
          after: at * PIECE_STEPS,
          steps: Math.min(PIECE_STEPS, steps - at * PIECE_STEPS),
        }),
      ),
    );
    const waiting = pieces.values();
    // The worker answers in the order asked, so the pieces arrive in theirs.
    const carry = async (): Promise<void> => {
      let buffer: Uint8Array = new Uint8Array(PIECE_STEPS * STEP_BYTES);
      for (const piece of waiting) {
        await this.rows.call(
          "steps",
          { ...piece, reading, buffer },
          (filled) => {
            buffer = filled;
          },
          [buffer.buffer],
        );
        if (buffer.length === 0) throw CANCELLED;
        explorer.append(piece.model, piece.steps, buffer);
      }
    };
    await Promise.all([carry(), carry(), carry()]);
  }
}
