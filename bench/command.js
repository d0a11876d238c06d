// Times the command, from its start to its end.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { cache, root, run, stop } from "../scripts/run.js";

/** @typedef {import("./peers.js").Timed & { cpu: number, megabytes: number }} Used */

const FIRST_RELEASE = "d3da1f2";

/** The values are the AUCs in the text, in ascending order. @param {string[]} args @returns {Used} */
export function report(args, project = root) {
  const command = [path.join(project, "bin", "roc-explorer.js"), "report", ...args];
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
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(`${usage}`);
  return { seconds, values, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS * 1.024e-3 };
}

/** Builds the first release from this repository's history, and gives its folder. @returns {string} */
export function firstRelease() {
  const folder = path.join(cache, "bench", "first-release");
  if (existsSync(path.join(folder, "dist"))) return folder;
  mkdirSync(folder, { recursive: true });
  run("git", ["archive", "--output", `${folder}.tar`, FIRST_RELEASE]);
  run("tar", ["-xf", `${folder}.tar`, "-C", folder]);
  const env = { ...process.env, CARGO_TARGET_DIR: path.join(folder, "target") };
  spawnSync("npm", ["run", "build"], { cwd: folder, env, stdio: ["ignore", 2, 2] });
  return folder;
}
