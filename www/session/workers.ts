// Starts workers and instances. When a file is expected, one of each is made ready for it.
import { type Core, instantiate } from "../core.ts";
import { rehearseDrawing } from "../rehearsal.ts";
import type { WorkerMethods } from "../worker/main.ts";
// Inline, so that it starts from a blob: only then does the page's Content-Security-Policy bind it.
import CoreWorker from "../worker/main.ts?worker&inline";
import { type Build, wasmModule } from "./module.ts";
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

/** For when a file is about to come. A failure here shows when the file is opened. */
export function expectFile(): void {
  if (spareWorker) return;
  spareWorker = startWorker("fast");
  spareWorker.call("rehearse", undefined).catch(() => {});
  spareCore = takeInstance("fast");
  spareCore.then(rehearseDrawing).catch(() => {
    spareCore = undefined;
  });
}
