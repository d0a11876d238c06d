import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { satisfies } from "semver";
import { expect, onTestFinished, test, vi } from "vitest";
import { findPython } from "../../scripts/python.js";
import { root, windows } from "../../scripts/run.js";
import { canBuildOn, NODE_VERSIONS } from "../../scripts/toolchain.js";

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

/** Looks for Python with only these programs on PATH. Each is a script that ends with the given status. */
function pythonAmong(statuses) {
  const folder = mkdtempSync(path.join(tmpdir(), "roc-explorer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, status] of Object.entries(statuses))
    writeFileSync(path.join(folder, name), `#!/bin/sh\nexit ${status}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return findPython();
}

test.skipIf(windows)(
  "Python is found under each of its names, and one that is too old is passed over",
  () => {
    const [recent, old] = [0, 1];
    expect(pythonAmong({ python3: recent, python: recent })).toBe("python3");
    expect(pythonAmong({ python: recent })).toBe("python");
    expect(pythonAmong({ python3: old, py: recent })).toBe("py");
    expect(pythonAmong({ python3: old })).toBeUndefined();
  },
);

test("every Python package that the tests install is pinned", () => {
  const names = read("scripts/requirements.in").match(/^[\w-]+/gm);
  const pinned = read("scripts/constraints.txt").match(/^[\w-]+(?===)/gm);
  expect(pinned).toEqual(expect.arrayContaining(names));
});
