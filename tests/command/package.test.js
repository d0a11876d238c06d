import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { file, ROOT, run, scratch, startServer } from "./command.js";

test("the packed tarball installs, reports and serves", async (context) => {
  // From a copy without `prepare`, which would rebuild the site under the other tests.
  const copy = path.join(scratch, "copy");
  for (const folder of ["bin", "build", "dist"])
    cpSync(path.join(ROOT, folder), path.join(copy, folder), { recursive: true });
  file(
    "copy/package.json",
    JSON.stringify({ ...JSON.parse(readFileSync(path.join(ROOT, "package.json"))), scripts: {} }),
  );
  const npm = (...args) =>
    execFileSync("npm", [...args, "--silent"], { cwd: scratch, encoding: "utf8" }).trim();
  npm("install", "--prefix", scratch, "--offline", path.join(scratch, npm("pack", copy)));

  const command = path.join(scratch, "node_modules/.bin/roc-explorer");
  assert.match(run(["report", path.join(ROOT, "www/samples/biopsies.csv")], command).stdout, /AUC +0\.737/);
  const { url, stop } = await startServer([], command);
  context.after(stop);
  const script = /src="\.\/(assets\/.+?\.js)"/.exec(await (await fetch(url)).text())[1];
  assert.equal((await fetch(url + script)).status, 200);
});
