// Runs the peers.
import { output, stop } from "../scripts/run.js";

/** @typedef {{ seconds: number, values: number[] }} Timed */

/** @param {string} program @param {string[]} args @returns {Timed} */
export function timePeer(program, ...args) {
  return JSON.parse(output(program, args) ?? stop(`Failed: ${program} ${args.join(" ")}`));
}
