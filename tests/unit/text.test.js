import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { splitArguments } from "../../bin/arguments.ts";
import { windows } from "../../scripts/run.js";
import { argumentsFor, commandLine } from "../../www/io/writers/record.ts";
import { percentText } from "../../www/widgets/fields.tsx";

test("a percentage is shown without a rounding error", () => {
  expect([0.07, 0.999, 0.57].map(percentText)).toEqual(["7", "99.9", "57"]);
});

const flags = [
  ["threshold", "-1"],
  ["name", "it's $(a) `b`"],
  ["positive", "--x"],
  ["log-fpr", null],
];
const args = argumentsFor(["-a.csv", "b.csv", "b.csv"], flags);

test("the arguments of a record give back their flags", () => {
  const files = ["./-a.csv", "b.csv", "b.csv (2)"];
  expect(splitArguments(args.slice(1))).toEqual({ files, flags: [...flags, ["json", null]] });
});

test.skipIf(windows)("the command line of a record gives a POSIX shell the same arguments", () => {
  const echoed = execFileSync("sh", ["-c", commandLine(args).replace("roc-explorer", "printf '%s\\n'")]);
  expect(String(echoed).trimEnd().split("\n")).toEqual(args);
});
