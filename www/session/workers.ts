// When a file is expected, spare workers and a spare instance of the core are made ready for it.
// A worker is inline, because the page's Content-Security-Policy binds only a worker that starts from a blob.

import { type Core, instantiate } from "../core/core.ts";
import { wasmModule } from "../core/module.ts";
import type { WorkerMethods } from "../worker/main.ts";
import CoreWorker from "../worker/main.ts?worker&inline";
import { warmUp } from "../worker/warm-up.ts";
import { Remote } from "./remote.ts";

export type Worker = Remote<WorkerMethods>;

const spares: { rows: Worker[]; helper: Worker[] } = { rows: [], helper: [] };
let spareCore: Promise<Core> | undefined;

/** The rows' worker must append every segment, so more helpers than this would only wait for it. */
const MOST_HELPERS = 3;

export const helperCount = (): number => Math.min((navigator.hardwareConcurrency || 1) - 1, MOST_HELPERS);

export function startWorker(): Worker {
  const remote = new Remote<WorkerMethods>(new CoreWorker());
  wasmModule()
    .then((module) => remote.call("start", module))
    .catch((error: unknown) => remote.end(error));
  return remote;
}

export function takeWorker(role: keyof typeof spares): Worker {
  const spare = spares[role].pop();
  return spare && !spare.hasEnded ? spare : startWorker();
}

export const newInstance = async (): Promise<Core> => instantiate(await wasmModule());

export function takeInstance(): Promise<Core> {
  const spare = spareCore;
  spareCore = undefined;
  return spare ?? newInstance();
}

export const isFileExpected = (): boolean => spares.rows.length > 0;

/** A failure here is reported later, when the file is opened. */
export function expectFile(): void {
  for (const role of ["rows", "helper"] as const) {
    while (spares[role].length < (role === "rows" ? 1 : helperCount())) {
      const worker = startWorker();
      worker.call("warmUp", role).catch(() => {});
      spares[role].push(worker);
    }
  }
  if (spareCore) return;
  const own = takeInstance();
  spareCore = own;
  own
    .then((core) => warmUp(core, "page", () => spareCore === own && isFileExpected()))
    .catch(() => {
      if (spareCore === own) spareCore = undefined;
    });
}
