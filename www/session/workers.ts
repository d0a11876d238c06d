// One worker is always kept ready, so that opening a file does not wait for it to start.
import type { WorkerMethods } from "../worker/main.ts";
// Inline, so that it starts from a blob: only then does the page's Content-Security-Policy bind it.
import CoreWorker from "../worker/main.ts?worker&inline";
import { wasmModule } from "./module.ts";
import { Remote } from "./remote.ts";

/** Long enough for the work that took the last spare to have the cores to itself. */
const SPARE_AFTER_MS = 600;

let spare: Remote<WorkerMethods> | undefined;
let timer: ReturnType<typeof setTimeout>;

function startWorker(): Remote<WorkerMethods> {
  const remote = new Remote<WorkerMethods>(new CoreWorker());
  wasmModule()
    .then((module) => remote.call("start", module))
    .catch((error: unknown) => remote.end(error));
  return remote;
}

export function takeWorker(): Remote<WorkerMethods> {
  const taken = spare && !spare.hasEnded ? spare : startWorker();
  spare = undefined;
  clearTimeout(timer);
  timer = setTimeout(() => {
    spare = startWorker();
  }, SPARE_AFTER_MS);
  return taken;
}
