// Helpers take parts of the work that the command's own thread is doing, so it never waits for one to start.
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { SharedTable } from "./long-table.ts";
import type { SharedJob } from "./replicates.ts";
import { fullModule } from "./site.ts";

export const CORES = availableParallelism();

export interface HelperData {
  module: WebAssembly.Module;
  port: MessagePort;
  task: SharedJob | SharedTable;
}

export interface Helpers<Result> {
  /** Returns the messages that have come since the last call. */
  arrived(): Result[];
  end(): void;
}

export function startHelpers<Result>(count: number, taskOf: () => HelperData["task"]): Helpers<Result> {
  let task: HelperData["task"] | undefined;
  const helpers = Array.from({ length: count }, () => {
    const { port1, port2: port } = new MessageChannel();
    task ??= taskOf();
    const workerData: HelperData = { module: fullModule(), port, task };
    const worker = new Worker(new URL("helper.js", import.meta.url), { workerData, transferList: [port] });
    worker.on("error", () => {}).unref();
    return { worker, port: port1 };
  });
  return {
    arrived: () =>
      helpers.flatMap(({ port }) => {
        const results = [];
        for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port))
          results.push(next.message);
        return results;
      }),
    end() {
      for (const { worker } of helpers) worker.terminate();
    },
  };
}

export function sharedCounters(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}
