// When a file is expected, a spare worker and a spare instance of the core are made ready for it.
// The worker is inline, because the page's Content-Security-Policy binds only a worker that starts from a blob.

import { type Core, instantiate } from "../core/core.ts";
import { type Build, wasmModule } from "../core/module.ts";
import type { WorkerMethods } from "../worker/main.ts";
import CoreWorker from "../worker/main.ts?worker&inline";
import { warmUpDrawing } from "../worker/warm-up.ts";
import { Remote } from "./remote.ts";

let spareWorker: Remote<WorkerMethods> | undefined;
let spareCore: Promise<Core> | undefined;

export function startWorker(build: Build): Remote<WorkerMethods> {
  const remote = new Remote<WorkerMethods>(new CoreWorker());
  wasmModule(build)
    .then((module) => remote.call("start", module))
    .catch((error: unknown) => remote.end(error));
  return remote;
}

export function takeWorker(build: Build): Remote<WorkerMethods> {
  const spare = spareWorker;
  if (build === "small" || !spare || spare.hasEnded) return startWorker(build);
  spareWorker = undefined;
  return spare;
}

export function takeInstance(build: Build): Promise<Core> {
  const spare = spareCore;
  if (build === "small" || !spare) return wasmModule(build).then(instantiate);
  spareCore = undefined;
  return spare;
}

/** A failure here is reported later, when the file is opened. */
export function expectFile(): void {
  if (spareWorker) return;
  spareWorker = startWorker("full");
  spareWorker.call("warmUp", undefined).catch(() => {});
  spareCore = takeInstance("full");
  spareCore.then(warmUpDrawing).catch(() => {
    spareCore = undefined;
  });
}
