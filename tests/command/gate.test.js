import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, copyFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { ROOT } from "./command.js";

const cwd = mkdtempSync(`${tmpdir()}/roc-explorer-gate-`);
copyFileSync(`${ROOT}/www/samples/loans.csv`, `${cwd}/loans.csv`);
const report = (args, input) =>
  spawnSync(process.execPath, [`${ROOT}/bin/roc-explorer.js`, "report", ...args], {
    cwd,
    encoding: "utf8",
    input,
  });

test("the CI job of the docs passes, and fails with status 1 and a whole report under a stricter bound", () => {
  const page = readFileSync(`${ROOT}/docs/groups.md`, "utf8");
  const [, command] = /run: >-\s+npx roc-explorer report (.*?)\n\s+- /s.exec(page);
  const args = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  const passed = report(args);
  assert.equal(passed.status, 0, passed.stderr);
  const failed = report([...args, "--require", "gaps.fpr<=0.01", "--json"]);
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /NOT MET: "gaps.fpr<=0.01"/);
  assert.deepEqual(
    JSON.parse(failed.stdout).requirements.map(({ met }) => met),
    [true, true, false],
  );
});

test("--html holds the rows, even those from a pipe, and never overwrites an input", () => {
  const rows = "label,score\n1,0.9\n0,0.2\n";
  assert.equal(report(["-", "--html", "piped.html"], rows).status, 0);
  const [, gzip] = /"gzip":"([^"]+)"/.exec(readFileSync(`${cwd}/piped.html`, "utf8"));
  assert.equal(String(gunzipSync(Buffer.from(gzip, "base64"))), rows);
  assert.match(report(["loans.csv", "--html", "loans.csv"]).stderr, /could overwrite the input/);
});

test("a JSON report repeats its analysis, writes nothing by itself, and notices a changed file", () => {
  copyFileSync(`${cwd}/loans.csv`, `${cwd}/copy.csv`);
  const options = ["--score", "new score", "--group", "region", "--goal", "f1", "--choose-on", "split=valid"];
  const first = JSON.parse(report(["copy.csv", ...options, "--json"]).stdout);
  first.record.arguments.push("--tables", "unasked");
  writeFileSync(`${cwd}/report.json`, JSON.stringify(first));
  const again = report(["report.json", "copy.csv", "--json"]);
  assert.deepEqual(JSON.parse(again.stdout).models, first.models);
  assert.ok(!existsSync(`${cwd}/unasked`) && !again.stderr.includes("file_changed"));
  assert.match(report(["report.json"]).stderr, /files too: copy.csv/);
  appendFileSync(`${cwd}/copy.csv`, "repaid,0.1,0.1,north,30,2025-01-01,c1,100,test\n");
  assert.match(report(["report.json", "copy.csv"]).stderr, /file_changed/);
});
