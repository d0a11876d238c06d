// Owns one analysis's rows: it reads the files and sorts the models.
import { type Choices, type FilePreview, instantiate, type Rows, type Summary } from "../core.ts";
import { load, type Readers } from "../files/load.ts";
import type { Workbook } from "../files/source.ts";
import { serve } from "./serve.ts";

/** Small enough that the page takes one in a few milliseconds. */
const CHUNK_STEPS = 1 << 17;

export type SweepNews = { summary: Summary } | { model: number; chunk: Float64Array };

let rows: Rows;

interface Job {
  module: WebAssembly.Module;
  files: File[];
  sheets: Record<string, string>;
  /** Where each reader's script is. */
  readers: Record<keyof Readers, string>;
}

declare function importScripts(url: string): void;

const methods = {
  async load(job: Job, tell: (share: number) => void): Promise<Workbook[]> {
    let told = 0;
    const sources = job.files.map((file) => ({
      name: file.name,
      size: file.size,
      sheet: Object.hasOwn(job.sheets, file.name) ? job.sheets[file.name] : undefined,
      stream: () => file.stream(),
    }));
    const loaded = await load(await instantiate(job.module), sources, {
      async reader(kind) {
        importScripts(job.readers[kind]);
        return Reflect.get(self, `${kind}Reader`);
      },
      onProgress(share) {
        if (Math.abs(share - told) < 0.02) return;
        told = share;
        tell(share);
      },
    });
    rows = loaded.rows;
    return loaded.workbooks;
  },

  previews(choices: Choices): FilePreview[] {
    return rows.previews(choices);
  },

  analyse(choices: Choices, tell: (news: SweepNews, moved?: Transferable[]) => void): Summary {
    const summary = rows.analyse(choices);
    tell({ summary });
    summary.models.forEach(({ steps }, model) => {
      for (let after = 0; after < steps; after += CHUNK_STEPS) {
        const chunk = rows.chunk(model, after, CHUNK_STEPS);
        tell({ model, chunk }, [chunk.buffer]);
      }
    });
    return summary;
  },
};

export type RowsMethods = typeof methods;

serve(methods);
