// Times the command, from its start to its end.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { root, stop } from "../scripts/run.js";

/** @typedef {import("./peers.js").Timed & { megabytes: number }} Used */

/** The values are the AUCs in the text, in ascending order. @param {string[]} args @returns {Used} */
export function report(args) {
  const command = [path.join(root, "bin", "roc-explorer.js"), "report", ...args];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", "./bench/usage.js", ...command], {
    cwd: root,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const [seconds, [, text, errors, usage]] = [(performance.now() - start) / 1000, output];
  const values = [...`${text}`.matchAll(/^ {2}AUC +(0\.\d+)/gm)].map(([, auc]) => Number(auc)).sort();
  if (status !== 0 || values.length === 0) stop(`Failed: ${command.join(" ")}\n${errors}`);
  const { maxRSS } = JSON.parse(`${usage}`);
  return { seconds, values, megabytes: maxRSS * 1.024e-3 };
}
