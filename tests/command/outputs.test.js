import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertRefused, COMMAND, file, ROOT, run, scratch } from "./command.js";

const SCORES = "label,a\n1,0.9\n0,0.7\n1,0.6\n0,0.1\n";
const DIGITS = `${ROOT}/www/samples/digits.csv`;
const OVERWRITES = /could overwrite the input/;

function folder(name) {
  fs.mkdirSync(path.join(scratch, name));
  return path.join(scratch, name);
}

function assertKept(input, ...args) {
  assertRefused(["report", ...args], OVERWRITES);
  assert.equal(fs.readFileSync(input, "utf8"), SCORES);
}

test("no output overwrites an input, however its path is spelled", () => {
  const [own, other] = [folder("own"), file("other.csv", SCORES)];
  for (const [name, option] of [
    ["metrics.csv", "--tables"],
    ["thresholds.csv", "--tables"],
    ["roc.svg", "--figures"],
    ["class-matrix-2.svg", "--figures"],
  ]) {
    const input = file(`own/${name}`, SCORES);
    assertKept(input, input, option, own);
    assertKept(input, other, path.relative(".", input), option, `${own}/absent/../`);
  }
  assert.equal(fs.readdirSync(own).length, 4);
});

test("no output overwrites an input through a hard link, or a link to its folder", () => {
  const [input, linked] = [file("hard.csv", SCORES), folder("hard")];
  fs.linkSync(input, `${linked}/metrics.csv`);
  assertKept(input, input, "--tables", linked);
  fs.symlinkSync(linked, `${scratch}/alias`, "junction");
  assertKept(input, `${linked}/metrics.csv`, "--tables", `${scratch}/alias`);
});

const skip = process.platform === "win32" && "Windows lets only some users make a symbolic link.";
test("no output overwrites an input through a symbolic link", { skip }, () => {
  const [input, linked] = [file("soft.csv", SCORES), folder("soft")];
  fs.symlinkSync(input, `${linked}/roc.svg`);
  assertKept(input, input, "--figures", linked);
  fs.symlinkSync(file("soft/metrics.csv", SCORES), `${scratch}/pointer.csv`);
  assertKept(`${linked}/metrics.csv`, `${scratch}/pointer.csv`, "--tables", linked);
});

test("a redirection does not hide that an output is an input", (context) => {
  const [own, input] = [folder("redirected"), file("redirected/metrics.csv", SCORES)];
  const [reading, appending] = [fs.openSync(input, "r"), fs.openSync(input, "a")];
  context.after(() => [reading, appending].map((handle) => fs.closeSync(handle)));
  for (const [args, stdio] of [
    [["-", "--tables", own], [reading]],
    [[input], ["pipe", appending]],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, "report", ...args], { stdio });
    assert.match(String(stderr), OVERWRITES);
    assert.deepEqual([status, fs.readFileSync(input, "utf8")], [2, SCORES]);
  }
});

test("every output is checked before a file is read, and a refused call leaves nothing behind", () => {
  const [empty, parent, blocked] = [file("empty.csv", ""), folder("parent"), folder("blocked")];
  fs.mkdirSync(`${blocked}/thresholds.csv`);
  const call = ["report", empty, "--figures", `${parent}/new/figures`];
  assertRefused([...call, "--tables", `${empty}/tables`], /tables: This could not be written/);
  assertRefused([...call, "--tables", blocked], /thresholds\.csv: This could not be written/);
  assertRefused([...call, "--tables", ""], /needs a name/);
  assertRefused(call, /empty\.csv: /);
  assert.deepEqual([fs.readdirSync(parent), fs.readdirSync(blocked)], [[], ["thresholds.csv"]]);
});

test("a reused folder keeps an earlier run's files, and a warning names them", () => {
  const [reused, input] = [folder("reused"), file("reused/scores.csv", SCORES)];
  const leftOver = (...args) => {
    const { status, stderr } = run(["report", ...args]);
    assert.equal(status, 0, stderr);
    return [...stderr.matchAll(/^warning \(earlier_files\): .*: (.*)\.$/gm)].map((match) => match[1]);
  };
  const both = ["--figures", reused, "--tables", `${reused}/`];
  assert.deepEqual(leftOver(DIGITS, ...both), []);
  assert.deepEqual(leftOver(DIGITS, ...both), []);
  assert.deepEqual(leftOver(input, ...both), ["class-curves.svg, class-matrix.svg, classes.csv"]);
  const names = fs.readdirSync(reused);
  const others = names.filter((name) => !["scores.csv", "classes.csv"].includes(name));
  assert.deepEqual(leftOver(DIGITS, "--tables", reused), [others.join(", ")]);
  assert.deepEqual(fs.readdirSync(reused), names);
  // An input is no earlier run's file, whatever its name.
  const named = folder("named");
  assert.deepEqual(leftOver(file("named/metrics.csv", SCORES), "--figures", named), []);
});
