// Files in a worker, and the analyses made of them.
import { type Choices, type Explorer, instantiate, type Summary } from "../core.ts";
import type { Workbook } from "../files/source.ts";
import parquetReader from "../worker/parquet.ts?worker&url";
import type { RowsMethods } from "../worker/rows.ts";
// Inline, so that it starts from a blob: only then does the page's Content-Security-Policy bind it.
import RowsWorker from "../worker/rows.ts?worker&inline";
import workbookReader from "../worker/workbook.ts?worker&url";
import { wasmModule } from "./module.ts";
import { Remote } from "./remote.ts";

export interface Analysis {
  summary: Summary;
  explorer: Explorer;
}

export class Dataset {
  readonly rows = new Remote<RowsMethods>(new RowsWorker());
  workbooks: Workbook[] = [];

  /** The files are kept, to start again from if the worker dies. */
  constructor(readonly files: File[]) {}

  async load(sheets: Record<string, string> = {}, onProgress?: (share: number) => void): Promise<void> {
    const absolute = (url: string): string => new URL(url, location.href).href;
    const readers = { workbook: absolute(workbookReader), parquet: absolute(parquetReader) };
    const job = { module: await wasmModule(), files: this.files, sheets, readers };
    this.workbooks = await this.rows.call("load", job, onProgress);
  }

  async analyse(choices: Choices): Promise<Analysis> {
    const core = await instantiate(await wasmModule());
    let explorer!: Explorer;
    const summary = await this.rows.call("analyse", choices, (news) => {
      if ("summary" in news) explorer = new core.Explorer(news.summary);
      else explorer.append(news.model, news.chunk);
    });
    return { summary, explorer };
  }
}
