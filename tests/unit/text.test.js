import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { splitArguments } from "../../bin/arguments.ts";
import { argumentsFor, commandLine } from "../../www/io/writers/record.ts";
import { percentText } from "../../www/widgets/fields.tsx";

test("a percentage is shown without a rounding error", () => {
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
