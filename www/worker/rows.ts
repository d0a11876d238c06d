// Owns one analysis's rows: it reads the files, sorts the models, and answers what needs single rows.
import {
  type Choices,
  type FilePreview,
  inputError,
  type Rows,
  type Summary,
  type Task,
  type View,
} from "../core.ts";
import { load, type Readers } from "../files/load.ts";
import type { Workbook } from "../files/source.ts";
import { instance } from "./instance.ts";

/** Some steps of a model's sweep. */
export interface Piece {
  model: number;
  after: number;
  steps: number;
}

/** What the page may ask of the rows. */
export type Questions = Pick<
  Rows,
  "overview" | "folds" | "disagreement" | "in_cell" | "in_cell_csv" | "conclude" | "report_view"
>;

/** A worker is worth starting for this many rows to resample, and all copies of a job may take this many bytes. */
const EFFORT_EACH = 1e7;
const JOB_BYTES = 2e8;

/** Each report costs the page a frame, and the reader a core. */
const PROGRESS_MS = 200;

let rows: Rows;
let readings = 0;

/** A question about an earlier reading would name models that are gone. */
function rowsOf(reading: number): Rows {
  if (reading !== readings) throw inputError("", "the file has been read in another way", "");
  return rows;
}

interface Job {
  files: File[];
  sheets: Record<string, string>;
  /** Where each reader's script is. */
  readers: Record<keyof Readers, string>;
}

declare function importScripts(url: string): void;

export const rowsMethods = {
  async load(job: Job, tell: (share: number) => void): Promise<Workbook[]> {
    let told = performance.now();
    const sources = job.files.map((file) => ({
      name: file.name,
      size: file.size,
      sheet: Object.hasOwn(job.sheets, file.name) ? job.sheets[file.name] : undefined,
      stream: () => file.stream(),
    }));
    const loaded = await load(await instance(), sources, {
      async reader(kind) {
        // A saved file has nowhere to fetch them from, so it holds them.
        if (import.meta.env.MODE === "saved") return (await import("../files/readers.ts")).READERS[kind]();
        importScripts(job.readers[kind]);
        return Reflect.get(self, `${kind}Reader`);
      },
      onProgress(share) {
        if (performance.now() - told < PROGRESS_MS) return;
        told = performance.now();
        tell(share);
      },
    });
    rows = loaded.rows;
    return loaded.workbooks;
  },

  previews(choices: Choices): FilePreview[] {
    return rows.previews(choices);
  },

  analyse(choices: Choices): { summary: Summary; reading: number } {
    return { summary: rows.analyse(choices), reading: ++readings };
  },

  /** The buffer goes to and fro, so that no memory is taken for the journey. */
  steps(
    { reading, model, after, steps, buffer }: Piece & { reading: number; buffer: Uint8Array },
    tell: (filled: Uint8Array, moved?: Transferable[]) => void,
  ): void {
    if (reading !== readings) return;
    rows.copy_steps(model, after, steps, buffer);
    tell(buffer, [buffer.buffer]);
  },

  ask({ reading, question, args }: { reading: number; question: keyof Questions; args: unknown[] }): unknown {
    return Reflect.apply(rows[question], rowsOf(reading), args);
  },

  /** Tells a copy of the job for each worker that it deserves, and gives the number of replicates. */
  job(
    { reading, view, task, cores }: { reading: number; view: View; task: Task; cores: number },
    tell: (job: Uint8Array, moved?: Transferable[]) => void,
  ): number {
    const job = rowsOf(reading).job(view, task);
    const { replicates, effort } = job;
    for (
      let copies = 0, bytes = 0;
      copies < Math.min(cores, replicates, effort / EFFORT_EACH) && bytes < JOB_BYTES;
      copies++
    ) {
      const copy = job.bytes();
      bytes += 2 * copy.length;
      tell(copy, [copy.buffer]);
    }
    job.free();
    return replicates;
  },
};
