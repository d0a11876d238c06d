// Files in a worker, and the analyses made of them.
import { type Choices, type Explorer, instantiate, type Summary } from "../core.ts";
import type { RowsMethods } from "../worker/rows.ts";
// Inline, so that it starts from a blob: only then does the page's Content-Security-Policy bind it.
import RowsWorker from "../worker/rows.ts?worker&inline";
import { wasmModule } from "./module.ts";
import { Remote } from "./remote.ts";

export interface Analysis {
  summary: Summary;
  explorer: Explorer;
}

export class Dataset {
  readonly rows = new Remote<RowsMethods>(new RowsWorker());

  /** The files are kept, to start again from if the worker dies. */
  constructor(readonly files: File[]) {}

  async load(onProgress?: (share: number) => void): Promise<void> {
    await this.rows.call("load", { module: await wasmModule(), files: this.files }, onProgress);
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
