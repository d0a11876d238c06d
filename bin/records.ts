// A JSON report among the files stands for the options that it was made with.

import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { readRecord, startsLikeReport } from "../www/io/record.ts";
import type { Fingerprint } from "../www/io/writers/record.ts";
import type { Stored } from "../www/state/stored.ts";
import { type Flags, splitArguments } from "./arguments.ts";

/** A record must never decide what is printed or which files are written. */
const OUTPUTS = ["json", "paragraph", "estimates", "script", "figures", "tables", "html"];

function isReport(file: string): boolean {
  if (!/\.json$/i.test(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const [handle, start] = [openSync(file, "r"), Buffer.alloc(100)];
  readSync(handle, start);
  closeSync(handle);
  return startsLikeReport(start.toString());
}

export const areOutputs = (flags: Flags): boolean => flags.every(([name]) => OUTPUTS.includes(name));

/** The options that are given come last, so that they override the record's. */
export function withRecord(
  paths: string[],
  given: Flags,
): { paths: string[]; flags: Flags; known?: Fingerprint[]; stored?: Stored } {
  const report = paths.find(isReport);
  if (!report) return { paths, flags: given };
  const record = readRecord(readFileSync(report, "utf8"));
  const isReplaced = (name: string): boolean =>
    ["threshold", "goal"].includes(name) && given.some(([it]) => it === "threshold" || it === "goal");
  const flags = splitArguments(record.arguments.slice(1)).flags.filter(
    ([name]) => !OUTPUTS.includes(name) && !isReplaced(name),
  );
  return {
    paths: paths.filter((it) => it !== report),
    flags: [...flags, ...given],
    known: record.files,
    stored: record.stored,
  };
}
