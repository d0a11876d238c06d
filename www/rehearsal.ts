// Browsers compile wasm well only after it has run a while, and fresh memory is slow at its first touch.
// A rehearsal on made-up rows pays for both while the user is still picking a file.
import type { Core } from "./core.ts";

const ROWS = 12_000;
/** Enough for a million rows and two models. */
const WORKER_HEAP_BYTES = 70e6;
const PAGE_HEAP_BYTES = 34e6;

export function rehearseReading(core: Core): void {
  core.prepare_heap(WORKER_HEAP_BYTES);
  const lines = Array.from({ length: ROWS }, (_, row) => `${row % 2},${Math.random()},${Math.random()}\n`);
  const text = new TextEncoder().encode(`label,a,b\n${lines.join("")}`);
  for (let round = 0; round < 10; round++) {
    const loader = new core.Loader();
    loader.begin_text("rehearsal");
    loader.push_text(text);
    loader.end_text();
    const rows = loader.finish();
    for (let again = 0; again < 7; again++) rows.analyse({});
    const explorer = new core.Explorer(rows.analyse({}));
    rows.overview(explorer.starting_view());
    explorer.free();
    rows.free();
  }
}

export async function rehearseDrawing(core: Core): Promise<void> {
  const models = { separation_a: 1, spread_a: 1, separation_b: 2, spread_b: 2 };
  const explorer = core.Explorer.sandbox({ ...models, prevalence: 0.5, rows: 5000, seed: 1 });
  const [view, canvas] = [explorer.starting_view(), document.createElement("canvas")];
  const frame = { width: 400, height: 400, font: 13, ratio: 1, dark: false };
  explorer.show({ intervals: true });
  explorer.point(view);
  for (const chart of ["scores", "roc"] as const) explorer.draw_figure(view, chart, frame, canvas);
  explorer.free();
  await new Promise((resolve) => setTimeout(resolve));
  core.prepare_heap(PAGE_HEAP_BYTES);
}
