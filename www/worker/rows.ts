// Owns one analysis's rows: it reads the files and sorts the models.
import { type Choices, type FilePreview, instantiate, type Rows, type Summary } from "../core.ts";
import { load } from "../files/load.ts";
import { serve } from "./serve.ts";

/** Small enough that the page takes one in a few milliseconds. */
const CHUNK_STEPS = 1 << 17;

export type SweepNews = { summary: Summary } | { model: number; chunk: Float64Array };

let rows: Rows;

const methods = {
  async load(
    job: { module: WebAssembly.Module; files: File[] },
    tell: (share: number) => void,
  ): Promise<void> {
    let told = 0;
    rows = await load(await instantiate(job.module), job.files, (share) => {
      if (share - told < 0.02) return;
      told = share;
      tell(share);
    });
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
