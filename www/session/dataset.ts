// Files in a worker, and the analyses made of them.
import { type Choices, type Explorer, instantiate, type Summary, type Task, type View } from "../core.ts";
import type { Workbook } from "../files/source.ts";
import parquetReader from "../worker/parquet.ts?worker&url";
import type { Questions } from "../worker/rows.ts";
import workbookReader from "../worker/workbook.ts?worker&url";
import { wasmModule } from "./module.ts";
import { takeWorker } from "./workers.ts";

export interface Analysis {
  summary: Summary;
  explorer: Explorer;
  /** Absent where the scores come from no file. */
  rows?: RowsOf;
}

/** The rows in the worker, as one reading has them. */
export interface RowsOf {
  ask<K extends keyof Questions>(
    question: K,
    ...args: Parameters<Questions[K]>
  ): Promise<ReturnType<Questions[K]>>;
  job(view: View, task: Task, cores: number): Promise<{ copies: Uint8Array[]; replicates: number }>;
}

export class Dataset {
  readonly rows = takeWorker();
  workbooks: Workbook[] = [];

  /** The files are kept, to start again from if the worker dies. */
  constructor(readonly files: File[]) {}

  async load(sheets: Record<string, string> = {}, onProgress?: (share: number) => void): Promise<void> {
    const absolute = (url: string): string => new URL(url, location.href).href;
    const readers = { workbook: absolute(workbookReader), parquet: absolute(parquetReader) };
    const job = { files: this.files, sheets, readers };
    this.workbooks = await this.rows.call("load", job, onProgress);
  }

  async analyse(choices: Choices): Promise<Analysis> {
    const core = await instantiate(await wasmModule());
    let analysis!: Analysis;
    const reading = await this.rows.call("analyse", choices, (news) => {
      if ("summary" in news) analysis = { summary: news.summary, explorer: new core.Explorer(news.summary) };
      else analysis.explorer.append(news.model, news.chunk);
    });
    const rows: RowsOf = {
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
    return { ...analysis, rows };
  }
}
