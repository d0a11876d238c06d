import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { file, ROOT, scratch, startServer } from "./command.js";

test("the packed tarball installs, reports and serves", async (context) => {
  // From a copy without `prepare`, which would rebuild the site under the other tests.
  const copy = path.join(scratch, "copy");
  for (const folder of ["bin", "build", "dist"])
    cpSync(path.join(ROOT, folder), path.join(copy, folder), { recursive: true });
  file(
    "copy/package.json",
    JSON.stringify({ ...JSON.parse(readFileSync(path.join(ROOT, "package.json"))), scripts: {} }),
  );
  // On Windows, npm and the installed command are scripts that only a shell runs. These paths need no quotes.
  const shell = (line) => execSync(line, { cwd: scratch, encoding: "utf8" }).trim();
  shell(`npm install --silent --prefix . --offline ./${shell("npm pack --silent ./copy")}`);

  cpSync(path.join(ROOT, "www/samples/biopsies.csv"), path.join(scratch, "biopsies.csv"));
  const installed = path.join("node_modules", ".bin", "roc-explorer");
  assert.match(shell(`${installed} report biopsies.csv`), /AUC +0\.737/);
  assert.match(
    readFileSync(path.join(scratch, "node_modules/roc-explorer/dist/THIRD-PARTY-NOTICES.txt"), "utf8"),
    /^preact /m,
  );
  const resolve = "node -p \"require.resolve('roc-explorer/element')\"";
  assert.match(readFileSync(shell(resolve), "utf8"), /customElements\.define/);
  const command = path.join(scratch, "node_modules/roc-explorer/bin/roc-explorer.js");
  const { url, stop } = await startServer([], command);
  context.after(stop);
  const script = /src="\.\/(assets\/.+?\.js)"/.exec(await (await fetch(url)).text())[1];
  assert.equal((await fetch(url + script)).status, 200);
});
