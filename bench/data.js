// The benchmark's files: a label and full-precision probabilities, from a fixed seed.
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import path from "node:path";
import { cache, run } from "../scripts/run.js";

/** Marsaglia's xorshift128, in (0, 1). @returns {() => number} */
function uniforms() {
  let [x, y, z, w] = [123456789, 362436069, 521288629, 88675123];
  const word = () => {
    const t = x ^ (x << 11);
    [x, y, z, w] = [y, z, w, w ^ (w >>> 19) ^ t ^ (t >>> 8)];
    return w >>> 0;
  };
  return () => (word() * 2 ** 20 + (word() >>> 12) + 0.5) / 2 ** 52;
}

/** 30% of the rows are positive. @param {number} rows @param {1 | 2} models @param {number} sites @returns {string} */
export function scoreFile(rows, models, sites = 0) {
  const file = path.join(cache, "bench", `scores-${rows}-${models}${sites ? `-${sites}` : ""}.csv`);
  if (existsSync(file)) return file;
  mkdirSync(path.dirname(file), { recursive: true });
  const [uniform, out] = [uniforms(), openSync(`${file}.part`, "w")];
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  let text = `label,a${models === 2 ? ",b" : ""}${sites ? ",site" : ""}\n`;
  for (let row = 0; row < rows; row++) {
    const [label, shared] = [Number(uniform() < 0.3), normal()];
    const scores = [1.5, 1.2]
      .slice(0, models)
      .map((gap) => 1 / (1 + Math.exp(1 - 0.6 * shared - 0.8 * normal() - gap * label)));
    text += `${label},${scores.join(",")}${sites ? `,s${10 + (row % sites)}` : ""}\n`;
    if (text.length > 1 << 20 || row === rows - 1) {
      writeSync(out, text);
      text = "";
    }
  }
  // Otherwise the disk is still busy with it during the first timings.
  fsyncSync(out);
  closeSync(out);
  renameSync(`${file}.part`, file);
  return file;
}

/** Gives the path of each file that shapes.py makes of a million rows. @param {string} python @returns {(name: string) => string} */
export function shapes(python) {
  const folder = path.join(cache, "bench", "shapes");
  if (!existsSync(folder)) {
    mkdirSync(`${folder}.part`, { recursive: true });
    run(python, ["bench/shapes.py", scoreFile(1e6, 2), `${folder}.part`]);
    renameSync(`${folder}.part`, folder);
  }
  return (name) => path.join(folder, name);
}
