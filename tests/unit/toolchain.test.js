import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { satisfies } from "semver";
import { expect, onTestFinished, test } from "vitest";
import { root, windows } from "../../scripts/run.js";
import { canBuildOn, LINTERS, NODE_VERSIONS } from "../../scripts/toolchain.js";

const read = (name) => readFileSync(path.join(root, name), "utf8");

test("the Node guard passes exactly the versions that every required package supports", () => {
  const packages = Object.values(JSON.parse(read("package-lock.json")).packages);
  const ranges = packages.flatMap(({ optional, engines }) => (!optional && engines?.node) || []);
  for (let major = 18; major <= 30; major++) {
    for (let minor = 0; minor <= 30; minor++) {
      const version = `${major}.${minor}.0`;
      expect(canBuildOn(version), version).toBe(ranges.every((range) => satisfies(version, range)));
    }
  }
  for (const page of ["README.md", "docs/command.md"]) expect(read(page)).toContain(NODE_VERSIONS);
});

test("the documented installs from Git allow Git, which npm 12 refuses by default", () => {
  const installs = read("docs/command.md").match(/`npm install[^`]*git\+[^`]*`/g);
  for (const install of installs) expect(install).toContain("--allow-git=");
});

test("the workflow's actions run on Node 24, and its Rust and Biome are pinned", () => {
  const workflow = read(".github/workflows/pages.yml");
  // Each of these actions has run on Node 24 since its version 5.
  const majors = [...workflow.matchAll(/uses: actions\/\S+@v(\d+)/g)].map((match) => Number(match[1]));
  expect(majors).toHaveLength(workflow.match(/uses:/g).length);
  expect(Math.min(...majors)).toBeGreaterThanOrEqual(5);
  expect(workflow).toMatch(/RUSTUP_TOOLCHAIN: \d+\.\d+\.\d+\s/);
  expect(JSON.parse(read("package.json")).devDependencies["@biomejs/biome"]).toMatch(/^\d+\.\d+\.\d+$/);
});

/** Looks for ruff with only these shell scripts on PATH, and gives its version and what was printed. */
function ruffAmong(programs) {
  const folder = mkdtempSync(path.join(tmpdir(), "roc-explorer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, body] of Object.entries(programs))
    writeFileSync(path.join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const script = `const { findLinter } = await import("./scripts/toolchain.js");
    console.log((await import("./scripts/run.js")).output(findLinter("ruff"), ["--version"]));`;
  const options = { cwd: root, env: { PATH: folder, ROC_EXPLORER_CACHE: folder }, encoding: "utf8" };
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], options);
  return [stdout.trim(), stderr];
}

test.skipIf(windows)("a linter has its pinned version wherever that can be had, else the one on PATH", () => {
  const pinned = `ruff ${LINTERS.ruff.version}`;
  const [ruff, micromamba] = ["echo ruff 99.0.0", "exit 1"];
  // This pip installs the version that it is asked for.
  const python3 = `PATH=/usr/bin:/bin; version=\${7#*==}; mkdir -p "$6/bin"
    printf '#!/bin/sh\\necho ruff %s' "\${version%.\\*}" > "$6/bin/ruff"; chmod +x "$6/bin/ruff"`;
  expect(ruffAmong({ ruff: `echo ${pinned}`, micromamba })).toEqual([pinned, ""]);
  expect(ruffAmong({ ruff, micromamba, python3 })[0]).toBe(pinned);
  expect(ruffAmong({ ruff, micromamba })).toEqual(["ruff 99.0.0", expect.stringMatching(/may differ/)]);
});
