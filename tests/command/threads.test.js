// The command shares long work among threads, which must change no result.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { newGlue } from "../../build/wasm/glue.js";
import { file, ROOT, report, run, scratch } from "./command.js";

const ROWS = 150_000;
const scoreOf = (row, step) => ((row * step) % ROWS) / ROWS + 0.3 * Number(row % 3 === 0);
const lines = Array.from({ length: ROWS }, (_, row) => [
  +(row % 3 === 0),
  scoreOf(row, 7),
  scoreOf(row, 7919),
  row % 5,
]);
const TEXT = `label,prob_a,prob_b,amount\n${lines.join("\n")}\n`;
const FILE = file("long.csv", TEXT);

function onOneThread(flags) {
  const core = newGlue();
  core.initSync({ module: readFileSync(path.join(ROOT, "build/wasm/core_bg.wasm")) });
  const loader = new core.Loader();
  loader.begin({ name: "long.csv" });
  loader.push(Buffer.from(TEXT));
  loader.end();
  const session = loader.finish();
  return { session, ...session.query({ run: [[], flags, "run", true] }).run };
}

test("threads give the resamples that one thread gives", () => {
  const { record: _, ...got } = report(FILE, "--bootstrap", "200");
  assert.deepEqual(got, JSON.parse(onOneThread([["bootstrap", "200"]]).report.json));
  assert.equal(got.models[0].bootstrap.auc_ci.length, 2);
});

test("threads write the table of thresholds that one thread writes", () => {
  const folder = path.join(scratch, "tables");
  assert.equal(run(["report", FILE, "--costs", "fn=amount,fp=1", "--tables", folder]).status, 0);
  const { session, settings } = onOneThread([["costs", "fn=amount,fp=1"]]);
  const table = session.query({ tables: [settings] }).tables.findIndex(([name]) => name === "thresholds.csv");
  const pieces = [Buffer.from("\ufeff")];
  while (pieces.at(-1).length > 0)
    pieces.push(session.table_piece([settings, table, pieces.length - 1], new Uint8Array()));
  assert.ok(pieces.length > 80);
  assert.ok(readFileSync(path.join(folder, "thresholds.csv")).equals(Buffer.concat(pieces)));
});
