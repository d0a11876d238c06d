// Loaded before the command, this reports what its process has used.
import { writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

process.on("exit", () => isMainThread && writeSync(3, JSON.stringify(process.resourceUsage())));
