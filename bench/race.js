// Times work beside its peers, and prints the rows of the table.
import { stop } from "../scripts/run.js";

/** @typedef {import("./peers.js").Timed} Timed */

/** @param {number[]} values @param {number} share @returns {number} */
export function quantile(values, share = 0.5) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN;
}

/** @param {string[]} cells */
export function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** They take turns, so that a busy moment falls on all alike. Their results must agree.
 * @param {string} work @param {number} turns @param {() => Timed | Promise<Timed>} ours @param {Record<string, () => Timed | Promise<Timed>>} peers */
export async function race(work, turns, ours, peers) {
  /** @type {Timed[][]} */
  const rounds = [];
  for (let turn = 0; turn < turns; turn++) {
    const round = [];
    for (const time of [ours, ...Object.values(peers)]) round.push(await time());
    rounds.push(round);
  }
  for (const [own, ...others] of rounds) {
    const agrees = others.every(({ values }) =>
      values.every((value, at) => Math.abs(value - Number(own?.values[at])) < 0.0011),
    );
    if (!agrees) stop(`The results differ: ${JSON.stringify([own, ...others])}`);
  }
  const median = (/** @type {number} */ at) => quantile(rounds.map((round) => Number(round[at]?.seconds)));
  Object.keys(peers).forEach((name, at) => {
    const [own, theirs] = [median(0), median(at + 1)];
    row(
      work,
      `${own.toPrecision(3)} s`,
      `${name}: ${theirs.toPrecision(3)} s`,
      (own / theirs).toPrecision(2),
    );
  });
}
