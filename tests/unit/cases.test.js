// Runs the command's code on the cases in tests/cases, and on files as common tools save them.
// All run in one process, because starting the command takes much longer than a small report.
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { explain } from "../../bin/arguments.ts";
import { printReport } from "../../bin/report.ts";
import { root } from "../../scripts/run.js";
import { isInputError } from "../../www/core/core.ts";

const core = new WebAssembly.Module(readFileSync(path.join(root, "build/wasm/core_bg.wasm")));
vi.mock("../../bin/site.ts", () => ({ fullModule: () => core }));

/** Returns the report with its exit status, or the message of a refusal. */
async function run(folder, args) {
  const [log, error] = ["log", "error"].map((stream) =>
    vi.spyOn(console, stream).mockImplementation(() => {}),
  );
  process.chdir(folder);
  try {
    await printReport(["report", ...args, "--json"]);
    return {
      report: JSON.parse(log.mock.calls[0][0]),
      status: process.exitCode ?? 0,
      errors: error.mock.calls.join(),
    };
  } catch (thrown) {
    if (!isInputError(thrown)) throw thrown;
    // A file's name must not be what matches a pattern.
    const names = args.filter((arg) => arg.includes("/")).map((file) => path.basename(file));
    return { refusal: names.reduce((text, name) => text.replaceAll(name, ""), explain(thrown)) };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

const child = (parent, key) =>
  key.startsWith("[") ? parent?.find(({ name }) => key === `[${name}]`) : parent?.[key];

function expectValue(value, wanted, place) {
  if (Array.isArray(wanted)) {
    expect(value, place).toHaveLength(wanted.length);
    for (const [at, entry] of wanted.entries()) expectValue(value[at], entry, place);
  } else if (typeof wanted === "number" ? place.endsWith(".threshold") : !wanted?.within) {
    expect(value, place).toBe(wanted);
  } else {
    // A p-value can be tiny, so its tolerance is relative. A count of weighted rows has a larger rounding error.
    const isCount = Number.isInteger(wanted) && wanted > 1;
    const tolerance = /\.(p|p_holm|auc_p)$/.test(place) ? 1e-6 * wanted : isCount ? 1e-6 : 1e-9;
    const [low, high] = wanted.within ?? [wanted - tolerance, wanted + tolerance];
    expect(value, place).toBeGreaterThanOrEqual(low);
    expect(value, place).toBeLessThanOrEqual(high);
  }
}

async function check(folder, { args, refuse, or_refuse, answer, ...wanted }) {
  const { refusal, report, status, errors } = await run(folder, args);
  if (refuse || (refusal && or_refuse)) {
    for (const pattern of [".", ...(refuse ?? or_refuse)]) expect(refusal).toMatch(new RegExp(pattern, "i"));
    expect(refusal).not.toMatch(/unknown option/i);
    // Where the refusal is a question, its right answer must lead to the right numbers.
    if (answer) await check(folder, { ...wanted, args: [...args, ...answer] });
    return;
  }
  expect({ refusal, status }).toEqual({ status: wanted.exit ?? 0 });
  for (const [place, value] of Object.entries(wanted.expect))
    expectValue(place.split(".").reduce(child, report), value, place);
  const codes = report.warnings.map(({ code }) => code);
  for (const said of wanted.warn ? [codes, errors] : []) expect(said).toContain(wanted.warn);
  expect(codes).not.toContain(wanted.never);
}

for (const folder of ["tests/cases", "tests/fixtures/tools"].map((name) => path.join(root, name))) {
  for (const one of JSON.parse(readFileSync(path.join(folder, "cases.json"), "utf8")))
    test(`${one.group ?? "tools"}: ${one.name}`, () => check(folder, one), 60_000);
}
