// A JSON report among the files stands for the options that it was made with.

import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { isSame, type Summary } from "../www/core/core.ts";
import { readRecord, startsLikeReport } from "../www/io/record.ts";
import type { Fingerprint } from "../www/io/writers/record.ts";
import { type Stored, storedChoices } from "../www/state/stored.ts";
import { currentSpelling } from "../www/state/stored-settings.ts";
import { type Flags, splitArguments } from "./arguments.ts";

/** A record must never decide what is printed or which files are written. */
const OUTPUTS = [
  "all-metrics",
  "json",
  "paragraph",
  "estimates",
  "decision",
  "script",
  "figures",
  "tables",
  "html",
];

function isReport(file: string): boolean {
  if (!/\.json$/i.test(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const [handle, start] = [openSync(file, "r"), Buffer.alloc(100)];
  readSync(handle, start);
  closeSync(handle);
  return startsLikeReport(start.toString());
}

export const areOutputs = (flags: Flags): boolean => flags.every(([name]) => OUTPUTS.includes(name));

function respelled([name, value]: Flags[number]): Flags[number] {
  const isThreshold = value !== null && ["threshold", "pin"].includes(name);
  return [name, isThreshold ? value.replace(/[^=]*$/, currentSpelling) : value];
}

/** A record without origins gives a default threshold as a number, and validation must still choose that one anew. */
export function withOrigins(flags: Flags, { view }: Partial<Stored>, evaluate: () => Summary): Flags {
  const shown = view?.models?.filter(({ style }) => style !== null) ?? [];
  const own = flags.filter(([name]) => name === "threshold");
  const isPrespecified = flags.some(([name]) => name === "prespecified");
  if (own.length !== shown.length || isPrespecified || shown.every(({ origin }) => origin)) return flags;
  const { models } = evaluate();
  const isDefault = (at: number): boolean =>
    at >= 0 && isSame(shown[at]?.threshold, models[at]?.default_threshold.threshold);
  return flags.map((flag) => (isDefault(own.indexOf(flag)) ? ["threshold", "default"] : flag));
}

/** Returns the options of a report among the files, apart from those that the given ones replace. */
export function withRecord(
  paths: string[],
  given: Flags,
): { paths: string[]; recorded: Flags; known?: Fingerprint[]; stored?: Stored } {
  const report = paths.find(isReport);
  if (!report) return { paths, recorded: [] };
  const record = readRecord(readFileSync(report, "utf8"));
  const isReplaced = (name: string): boolean =>
    ["threshold", "goal"].includes(name) && given.some(([flag]) => flag === "threshold" || flag === "goal");
  const flags = splitArguments(record.arguments.slice(1)).flags.filter(
    ([name]) => !OUTPUTS.includes(name) && !isReplaced(name),
  );
  const { independent, all_splits } = storedChoices(record.stored);
  const design = Object.entries({ independent, "all-splits": all_splits }).filter(([, isOn]) => isOn);
  return {
    paths: paths.filter((path) => path !== report),
    recorded: [...flags.map(respelled), ...design.map(([name]): Flags[number] => [name, null])],
    known: record.files,
    stored: record.stored,
  };
}
