// A worker's one instance of the core. It is made as the worker starts, before any work has come.
import { type Core, instantiate } from "../core.ts";

let arrive: (module: WebAssembly.Module) => void;
const core = new Promise<WebAssembly.Module>((resolve) => {
  arrive = resolve;
}).then(instantiate);

export function start(module: WebAssembly.Module): void {
  arrive(module);
}

export function instance(): Promise<Core> {
  return core;
}
