// The record holds what it takes to repeat a report: the files' hashes, the settings, the seed and the command.

import { version } from "../../../package.json";
import type { Run } from "../../core/core.ts";
import { RULES, type Stored } from "../../state/stored.ts";
import { toStoredSettings } from "../../state/stored-settings.ts";

export interface Fingerprint {
  name: string;
  bytes: number;
  sha256: string;
}

export function flagWords(flags: [string, string | null][]): string[] {
  return flags.flatMap(([name, value]) => {
    if (value === null) return [`--${name}`];
    return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
  });
}

export function argumentsFor(files: string[], flags: [string, string | null][]): string[] {
  // A second file with the same name gets a number, so that the command cannot take the first file twice.
  const names = files.map((name, at) => {
    const number = files.slice(0, at + 1).filter((other) => other === name).length;
    return `${name.startsWith("-") ? "./" : ""}${name}${number > 1 ? ` (${number})` : ""}`;
  });
  return ["report", ...names, ...flagWords(flags), "--json"];
}

/** Quotes a word for a POSIX shell, in which nothing between single quotes has a meaning. */
export function shellWord(word: string): string {
  return /^[\w.,:/@+-][\w.,:/=@+-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandLine(args: string[]): string {
  return ["roc-explorer", ...args.map(shellWord)].join(" ");
}

/** Returns what the page needs to open the analysis of a report, apart from its files. */
export function storedRun({ choices, settings, models, answers }: Run, sheets: Stored["sheets"]) {
  const finished = [...new Set(answers.flatMap(({ question }) => Object.keys(question)))];
  return { choices, view: toStoredSettings(settings), models, sheets, finished, rules: RULES };
}

export function jsonWithRecord(
  run: Run,
  files: Fingerprint[],
  args: string[],
  sheets: Stored["sheets"],
): string {
  const { report, settings } = run;
  const stored = storedRun(run, sheets);
  const command = commandLine(args);
  const record = { version, files, seed: settings.seed, settings: stored, arguments: args, command };
  return JSON.stringify({ ...JSON.parse(report.json), record }, null, 2);
}
