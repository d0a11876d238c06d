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

/** @param {() => number} uniform @returns {number} */
const normalOf = (uniform) => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/** @param {() => number} uniform @param {number} shared @param {number} shift @returns {number} */
const scoreOf = (uniform, shared, shift) =>
  1 / (1 + Math.exp(1 - 0.6 * shared - 0.8 * normalOf(uniform) - shift));

/** Writes a file into the cache, unless it is there.
 * @param {string} name @param {string} header @param {number} rows @param {(row: number) => string} line @returns {string} */
function written(name, header, rows, line) {
  const file = path.join(cache, "bench", name);
  if (existsSync(file)) return file;
  mkdirSync(path.dirname(file), { recursive: true });
  const out = openSync(`${file}.part`, "w");
  let text = `${header}\n`;
  for (let row = 0; row < rows; row++) {
    text += `${line(row)}\n`;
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

/** 30% of the rows are positive. @param {number} rows @param {1 | 2} models @param {number} sites @returns {string} */
export function scoreFile(rows, models, sites = 0) {
  const [uniform, header] = [uniforms(), `label,a${models === 2 ? ",b" : ""}${sites ? ",site" : ""}`];
  return written(`scores-${rows}-${models}${sites ? `-${sites}` : ""}.csv`, header, rows, (row) => {
    const [label, shared] = [Number(uniform() < 0.3), normalOf(uniform)];
    const scores = [1.5, 1.2].slice(0, models).map((gap) => scoreOf(uniform, shared, gap * label));
    return `${label},${scores.join(",")}${sites ? `,s${10 + (row % sites)}` : ""}`;
  });
}

/** Ten columns of words and ten of numbers describe each row. The second model loses where the first word is w0.
 * @param {number} rows @returns {string} */
export function describedFile(rows) {
  const [uniform, ten] = [uniforms(), [...Array(10).keys()]];
  const header = `label,prob_a,prob_b,${ten.map((at) => `kind_${at},size_${at}`).join(",")}`;
  return written(`scores-${rows}-described.csv`, header, rows, () => {
    const [label, shared] = [Number(uniform() < 0.3), normalOf(uniform)];
    const cells = ten.map(
      (at) => `w${Math.floor(uniform() * (at + 8))},${(50 + 10 * normalOf(uniform)).toFixed(2)}`,
    );
    const gaps = [1.2, cells[0]?.startsWith("w0") ? 0.9 : 1.5];
    return [label, ...gaps.map((gap) => scoreOf(uniform, shared, gap * label)), ...cells].join(",");
  });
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
