import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { file, scratch } from "../command/command.js";

export const printedBy = (program, script) =>
  execFileSync(program, [file("check.txt", script)], { cwd: scratch, encoding: "utf8", stdio: "pipe" });

export const numbersAfter = (name, text) =>
  [...text.matchAll(new RegExp(`^${name}: (.*)$`, "gm"))].map(([, it]) => it.trim().split(" ").map(Number));

export function assertClose(got, wanted) {
  assert.equal(got.flat().length, wanted.flat().length);
  for (const [at, value] of got.flat().entries())
    assert.ok(
      Math.abs(value - wanted.flat()[at]) <=
        1e-6 * Math.abs(value) + 1e-12 * Number(value === 0 || wanted.flat()[at] === 0) + 1e-300,
      `${got} is not ${wanted}`,
    );
}
