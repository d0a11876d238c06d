// Browsers optimise wasm only after it has run for a while, and the first access to new memory is slow.
// A warm-up on random rows moves both delays to the time when the user drags or picks a file.
// It stops as soon as there is real work.
import { type Core, METRICS, queryOf } from "../core/core.ts";

const [LINES, ROUNDS] = [12_000, 12];
/** These sizes are enough for a million rows and two models. */
const HEAP_BYTES = { rows: 72e6, helper: 30e6, page: 30e6 };

export type Role = keyof typeof HEAP_BYTES;

function readAndSort(core: Core, text: Uint8Array, role: Role): void {
  const loader = new core.Loader();
  // The stated size is large, because only a large file is sampled, and that code needs the warm-up too.
  loader.begin({ bytes: HEAP_BYTES.rows });
  loader.push(text);
  const helper = new core.SegmentReader(loader.segment_plan() as Uint8Array, text.length);
  helper.push(text.subarray(text.indexOf(10) + 1));
  loader.push_segment(helper.finish());
  loader.end();
  const session = loader.finish();
  for (let again = 0; role === "rows" && again < 4; again++) {
    queryOf(session)("evaluate", {}, "run");
    queryOf(session)("previews");
  }
  session.free();
}

function draw(core: Core): void {
  const [session, canvas] = [new core.Session(), document.createElement("canvas")];
  const query = queryOf(session);
  const models = { separation_a: 1, spread_a: 1, separation_b: 2, spread_b: 2 };
  query("sandbox", { ...models, prevalence: 0.5, rows: 2000, seed: 1 });
  // The optimism of a chosen threshold would take longer than all the rest.
  const settings = query("with_threshold", query("starting_settings"), 0.5);
  const drawing = { settings, layers: { intervals: true }, answers: [], index: 0 };
  const frame = { width: 400, height: 400, font: 13, ratio: 1, dark: false };
  query("point", settings, 0);
  query("metrics", settings, METRICS);
  for (const chart of ["scores", "roc"] as const)
    session.draw([{ ...drawing, chart }, frame, "figure"], canvas);
  session.free();
}

export async function warmUp(core: Core, role: Role, isIdle: () => boolean): Promise<void> {
  const length = role === "page" ? 0 : LINES;
  const lines = Array.from({ length }, (_, row) => `${row % 2},${Math.random()},${Math.random()}\n`);
  const text = new TextEncoder().encode(`label,a,b\n${lines.join("")}`);
  for (let round = 0; round < ROUNDS; round++) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isIdle()) return;
    // All the instances share the optimised code, so a helper needs little more than its memory.
    if (role === "page" && round < 3) draw(core);
    else if (role === "rows" || (role === "helper" && round === 0)) readAndSort(core, text, role);
    core.prepare_heap((HEAP_BYTES[role] * (round + 1)) / ROUNDS);
  }
}
