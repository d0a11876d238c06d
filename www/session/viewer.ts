// The first screen runs on the viewer, a small build of the core. The build has evaluated its example already.
import { OPENING_EVALUATION } from "../../build/wasm/opening.js";
import { fromBase64 } from "../core/base64.ts";
import { queryOf } from "../core/core.ts";
import { viewer, wasmModule } from "../core/module.ts";
import { choicesOf, exampleFile, OPENING } from "../samples/examples.ts";
import { LoadedFiles } from "./files.ts";
import { openExample } from "./inputs.ts";
import { type Open, startOf } from "./plan.ts";
import { CANCELLED } from "./remote.ts";
import { IDLE, type Work, withOpen, withStarting, withWork } from "./snapshot.ts";
import type { Store } from "./store.ts";

async function firstAnalysis(): Promise<Open> {
  const [file, core] = await Promise.all([exampleFile(OPENING), viewer()]);
  const [{ summary, previews, sweeps }, session] = [OPENING_EVALUATION, new core.Session()];
  const [query, loaded] = [queryOf(session), new LoadedFiles([file], true)];
  query("receive", summary);
  for (const [model, { steps }] of summary.models.entries())
    session.append_steps(model, steps, fromBase64(sweeps[model] ?? ""));
  const rows = { query: loaded.query(), resampled: new Map() };
  const read = { summary, previews, session, query, loaded, rows, isInViewer: true };
  return { ...read, ...startOf(read, { example: OPENING, choices: choicesOf(OPENING) }) };
}

export async function openInViewer(store: Store): Promise<void> {
  const isCurrent = store.watchRequest();
  store.apply(withStarting, true);
  try {
    const open = await firstAnalysis();
    if (store.open) return;
    // The user may have gone to a lesson meanwhile, which can ask for the example's rows.
    if (store.snapshot.route.page === "explore") store.apply(withOpen, open);
    else await openExample(store, OPENING);
  } catch (thrown) {
    if (isCurrent()) store.report(thrown);
  } finally {
    store.apply(withStarting, false);
  }
}

let completing: Promise<void> | undefined;

/** Moves the first example from the viewer to the whole core. Nothing changes on the screen. */
export async function complete(store: Store): Promise<void> {
  if (!store.open?.isInViewer) return;
  const move = async ({ loaded, state }: Open): Promise<void> => {
    await wasmModule();
    if (store.open?.loaded !== loaded) return;
    await loaded.load(state.choices);
    const { session, query, rows } = await loaded.evaluate(state.choices);
    loaded.worker.onDeath = (error) => store.recover(error);
    if (store.open?.loaded !== loaded) return;
    // The viewer lacks some analyses, and the whole core needs the settings of them all.
    const analyses = { ...query("starting_settings").analyses, ...store.open.state.settings.analyses };
    store.update(({ settings }) => ({ settings: { ...settings, analyses } }));
    store.apply(withOpen, { ...store.open, session, query, rows, isInViewer: false });
  };
  completing ??= move(store.open)
    .catch((thrown: unknown) => (thrown === CANCELLED ? undefined : Promise.reject(thrown)))
    .finally(() => {
      completing = undefined;
    });
  return completing;
}

/** Does something that needs the whole core: at once, or when that has arrived. */
export function whenComplete(store: Store, act: () => unknown): void {
  if (!store.open?.isInViewer) return void act();
  const [isCurrent, work]: [() => boolean, Work] = [
    store.watchRequest(),
    { kind: "loading", text: "Loading" },
  ];
  store.apply(withWork, work);
  const finish = (): void => {
    if (store.snapshot.work === work) store.apply(withWork, IDLE);
    if (isCurrent()) act();
  };
  complete(store).then(finish, (thrown) => store.report(thrown));
}
