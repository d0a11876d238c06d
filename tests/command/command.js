import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const ROOT = path.join(import.meta.dirname, "../..");
export const COMMAND = path.join(ROOT, "bin/roc-explorer.js");

export const scratch = mkdtempSync(path.join(tmpdir(), "roc-explorer-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function file(name, body) {
  writeFileSync(path.join(scratch, name), body);
  return path.join(scratch, name);
}

export function run(args, command = COMMAND, input = undefined) {
  return spawnSync(process.execPath, [command, ...args], { encoding: "utf8", timeout: 120_000, input });
}

export function report(...args) {
  const { status, stdout, stderr } = run(["report", ...args, "--json"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export function assertRefused(args, message) {
  const { status, stdout, stderr } = run(args);
  assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [2, "", 1], stderr);
  assert.match(stderr, message);
}

export async function startServer(files, command = COMMAND) {
  const server = spawn(process.execPath, [command, ...files, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(server.stdout, "data");
  return { url: /http\S+/.exec(greeting)[0], stop: () => server.kill() };
}
