// A helper is a thread that does part of a long piece of work. bin/helpers.ts starts it.
import { workerData } from "node:worker_threads";
import { instantiateNow } from "../www/core/core.ts";
import type { HelperData } from "./helpers.ts";
import { helpToWrite } from "./long-table.ts";
import { runBatches } from "./replicates.ts";

const { module, port, task } = workerData as HelperData;
const core = instantiateNow(module);

if ("question" in task) runBatches(core, task, (at, values) => port.postMessage([at, values]));
else helpToWrite(core, task, (failure) => port.postMessage(failure));
