import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { splitArguments } from "../../bin/arguments.ts";
import { FOLDS, RATE, SHARE } from "../../www/core/core.ts";
import { argumentsFor, commandLine } from "../../www/io/writers/record.ts";
import { percentText, typedNumber } from "../../www/widgets/fields.tsx";

test("a number is read as people type it, within the core's bounds", () => {
  expect(["0,25", " 0.25 ", "0.25%", "1", "−1", "", "abc"].map((text) => typedNumber(text, RATE))).toEqual([
    0.25,
    0.25,
    0.25,
    1,
    undefined,
    undefined,
    undefined,
  ]);
  expect([typedNumber("1", SHARE), typedNumber("2.5", FOLDS), typedNumber("3", FOLDS)]).toEqual([
    undefined,
    undefined,
    3,
  ]);
  expect([0.07, 0.999, 0.57].map(percentText)).toEqual(["7", "99.9", "57"]);
});

test("the arguments of a record give back their flags, also through a shell", () => {
  const flags = [
    ["threshold", "-1"],
    ["name", "it's $(a) `b`"],
    ["positive", "--x"],
    ["log-fpr", null],
  ];
  const args = argumentsFor(["-a.csv", "b.csv", "b.csv"], flags);
  const files = ["./-a.csv", "b.csv", "b.csv (2)"];
  expect(splitArguments(args.slice(1))).toEqual({ files, flags: [...flags, ["json", null]] });
  const echoed = execFileSync("sh", ["-c", commandLine(args).replace("roc-explorer", "printf '%s\\n'")]);
  expect(String(echoed).trimEnd().split("\n")).toEqual(args);
});
