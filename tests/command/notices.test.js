// Each thing that is handed on carries the licence notices of all that it bundles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, run, scratch } from "./command.js";

const read = (...names) => readFileSync(path.resolve(ROOT, ...names), "utf8");
const notices = read("dist/THIRD-PARTY-NOTICES.txt");
const lines = new Set(notices.split("\n"));

test("the notices name every crate that the wasm modules and the wheel link, at its locked version", () => {
  const targets = "--target wasm32-unknown-unknown --target x86_64-unknown-linux-gnu";
  const flags = `--locked --workspace --all-features ${targets} --edges normal,no-proc-macro --prefix none`;
  const tree = execFileSync("cargo", ["tree", ...flags.split(" ")], { cwd: ROOT, encoding: "utf8" });
  // The project's own crates are followed by their folder.
  const crates = [...tree.matchAll(/^(\S+) v(\S+)(?: \(\*\))?$/gm)].map(
    ([, name, version]) => `${name} ${version}`,
  );
  assert.ok(crates.some((crate) => crate.startsWith("plotters ")));
  assert.deepEqual(
    crates.filter((crate) => !lines.has(crate)),
    [],
    "Run `npm run notices`.",
  );
});

test("the notices name every npm package that the sources import, with its licence's text", () => {
  const files = ["www", "bin"].flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true }).map((name) => path.join(folder, name)),
  );
  const sources = files.filter((file) => /(?<!config)\.tsx?$/.test(file)).map((file) => read(file));
  const names = new Set(sources.join("\n").match(/(?<=from ")(@[\w-]+\/)?[\w-]+(?=["/])/g));
  assert.ok(names.has("preact"));
  for (const name of names) {
    const { version } = JSON.parse(read("node_modules", name, "package.json"));
    assert.ok(lines.has(`${name} ${version}`), name);
  }
  assert.doesNotMatch(notices, /^undefined$/m);
});

test("a saved file and the element carry all the notices", () => {
  const saved = path.join(scratch, "saved.html");
  assert.equal(run(["report", path.join(ROOT, "www/samples/spam.csv"), "--html", saved]).status, 0);
  const holders = notices.match(/^.*Copyright.*\d{4}[^<*\r\n]*/gm);
  assert.ok(holders.length > 30);
  for (const text of [read(saved), read("dist/element.js")])
    assert.deepEqual(
      holders.filter((holder) => !text.includes(holder)),
      [],
    );
});
