// Browsers optimise wasm only after it has run for a while, and the first access to new memory is slow.
// A warm-up on random rows moves both delays to the time when the user is still picking a file.
import { type Core, queryOf } from "../core/core.ts";

const ROWS = 12_000;
/** These sizes are enough for a million rows and two models. */
const WORKER_HEAP_BYTES = 70e6;
const PAGE_HEAP_BYTES = 34e6;

export function warmUpReading(core: Core): void {
  core.prepare_heap(WORKER_HEAP_BYTES);
  const lines = Array.from({ length: ROWS }, (_, row) => `${row % 2},${Math.random()},${Math.random()}\n`);
  const text = new TextEncoder().encode(`label,a,b\n${lines.join("")}`);
  for (let round = 0; round < 10; round++) {
    const loader = new core.Loader();
    loader.begin({});
    loader.push(text);
    loader.end();
    const session = loader.finish();
    const query = queryOf(session);
    for (let again = 0; again < 8; again++) query("evaluate", {});
    query("answer", { comparison: { models: [0, 1], level: 0.95 } }, null);
    session.free();
  }
}

export async function warmUpDrawing(core: Core): Promise<void> {
  const [session, canvas] = [new core.Session(), document.createElement("canvas")];
  const query = queryOf(session);
  const models = { separation_a: 1, spread_a: 1, separation_b: 2, spread_b: 2 };
  query("sandbox", { ...models, prevalence: 0.5, rows: 5000, seed: 1 });
  const settings = query("starting_settings");
  const drawing = { settings, layers: { intervals: true }, answers: [], index: 0 };
  const frame = { width: 400, height: 400, font: 13, ratio: 1, dark: false };
  query("point", settings, 0);
  for (const chart of ["scores", "roc"] as const)
    session.draw([{ ...drawing, chart }, frame, "figure"], canvas);
  session.free();
  await new Promise((resolve) => setTimeout(resolve));
  core.prepare_heap(PAGE_HEAP_BYTES);
}
