// Times the command, from its start to its end.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { cache, root, stop } from "../scripts/run.js";
import { scoreFile, shapes } from "./data.js";
import { race, row } from "./race.js";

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
  if (status !== 0 || (values.length === 0 && !args.includes("--decision")))
    stop(`Failed: ${command.join(" ")}\n${errors}`);
  const { maxRSS } = JSON.parse(`${usage}`);
  return { seconds, values, megabytes: maxRSS * 1.024e-3 };
}

const REST_MS = 4000;

/** Shows what the disk alone costs. @param {string} file @param {number} bytes */
function secondsToWrite(file, bytes) {
  const [start, handle, piece] = [performance.now(), openSync(file, "w"), new Uint8Array(1e6)];
  for (let written = 0; written < bytes; ) written += writeSync(handle, piece);
  closeSync(handle);
  return (performance.now() - start) / 1000;
}

/** These options do not resample. They are given for the plain CSV, or else for the file with three more columns. */
const OPTIONS = {
  plain: ["--calibration", "--recalibrate", "--baseline a --decision html --figures OUT", "--html OUT"],
  described: [
    "--group site --cluster ward",
    "--choose-on part=first --goal youden",
    "--goal max-count=100 --per site",
    "--slices",
  ],
};

/** @param {string} python @returns {Record<string, () => Promise<void>>} */
export function commandParts(python) {
  const run =
    (/** @type {string[]} */ ...args) =>
    () =>
      report(args);
  return {
    async shapes() {
      const shape = shapes(python);
      const plain = { "the plain CSV": run(scoreFile(1e6, 2)) };
      await race("Command: Parquet with zstd", 9, run(shape("zstd.parquet")), plain);
      await race("Command: Parquet with Snappy", 9, run(shape("snappy.parquet")), plain);
      const wide = run(shape("wide.parquet"), "--score", "a", "--score", "b");
      await race("Command: Parquet with zstd and 40 unused columns", 9, wide, plain);
      await race("Command: whole-number scores", 9, run(shape("whole.csv")), plain);
      const joined = run(shape("truth.csv"), shape("scores.csv"));
      await race("Command: two files joined by ID", 9, joined, {
        "one file with the IDs": run(shape("ids.csv")),
      });
    },
    async options() {
      const out = path.join(cache, "bench", "out");
      for (const [kind, lines] of Object.entries(OPTIONS)) {
        const file = kind === "plain" ? scoreFile(1e6, 2) : shapes(python)("described.csv");
        for (const line of lines) {
          const own = () => {
            const { seconds } = report([
              file,
              ...line.split(" ").map((word) => (word === "OUT" ? out : word)),
            ]);
            rmSync(out, { recursive: true, force: true });
            return { seconds, values: [] };
          };
          await race(`Command: ${line}`, 7, own, {
            "the plain report": () => ({ ...report([file]), values: [] }),
          });
        }
      }
    },
    async tables() {
      const [file, out] = [scoreFile(1e6, 2), path.join(cache, "bench", "out")];
      let bytes = 0;
      // A virtual machine writes much faster to memory that it has just freed, so each turn starts after a rest.
      const rested = (/** @type {() => number} */ time) => async () => {
        await setTimeout(REST_MS);
        const seconds = time();
        rmSync(out, { recursive: true, force: true });
        return { seconds, values: [] };
      };
      const own = () => {
        const { seconds } = report([file, "--tables", out]);
        bytes = statSync(path.join(out, "thresholds.csv")).size;
        return seconds;
      };
      await race("Command: --tables", 7, rested(own), {
        "the plain report": () => ({ ...report([file]), values: [] }),
        "writing as many zeros": rested(() => secondsToWrite(out, bytes)),
      });
    },
    async command() {
      const files = {
        "10M rows": scoreFile(1e7, 2),
        "20M rows": scoreFile(2e7, 2),
        "100,000 rows in 10,000 folds": shapes(python)("folds.csv"),
      };
      for (const [name, file] of Object.entries(files)) {
        const { seconds, megabytes } = report([file]);
        row(
          `Command: ${name}`,
          `${seconds.toPrecision(2)} s, ${megabytes.toFixed(0)} MB at the peak`,
          "",
          "",
        );
      }
    },
  };
}
