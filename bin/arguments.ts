// The command line is split into files and flags here. src/api/options.rs reads and checks the flags of a report.

import { parseArgs } from "node:util";
import { type InputError, inputError, OPTIONS, OPTIONS_HELP, OPTIONS_WITH_VALUES } from "../www/core/core.ts";
import { flagWords, shellWord } from "../www/io/writers/record.ts";

export type Flags = [name: string, value: string | null][];

export const HELP = `ROC Explorer shows what each threshold does to a classifier.

  roc-explorer [FILE...] [--port N]       serve the explorer on this computer, with these files open
  roc-explorer report FILE... [OPTIONS]   print the analysis; the file - is standard input
  roc-explorer quiz --format moodle|qti [--variants N] [--seed S] [--title TEXT] > FILE
                                          write a question bank for Moodle, or for Canvas (a ZIP file)
  roc-explorer --help, --version

${OPTIONS_HELP}
Exit status: 0 with a result, 1 if a requirement is not met, 2 for invalid options or input,
3 for a fault of its own.
Warnings go to standard error. A JSON report among the files gives the options that it was made with.`;

export function badCall(message: string): InputError {
  return inputError("", message, "See roc-explorer --help.");
}

export function splitArguments(
  args: string[],
  withValues = [...OPTIONS_WITH_VALUES, "port"],
): { files: string[]; flags: Flags } {
  const options = Object.fromEntries(withValues.map((name) => [name, { type: "string" } as const]));
  const { positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = tokens.flatMap((token): Flags => {
    if (token.kind !== "option") return [];
    if (!token.rawName.startsWith("--")) throw badCall(`Unknown option ${token.rawName}.`);
    return [[token.name, !token.inlineValue && token.value?.startsWith("--") ? null : (token.value ?? null)]];
  });
  return { files: positionals, flags };
}

export function portOf(flags: Flags): number | undefined {
  const [other] = flags.find(([name]) => name !== "port") ?? [];
  const isForReport = OPTIONS.includes(other ?? "");
  if (other)
    throw badCall(isForReport ? `--${other} goes with "roc-explorer report".` : `Unknown option --${other}.`);
  if (flags.length > 1) throw badCall("--port is given twice.");
  const port = flags[0]?.[1];
  if (port === null) throw badCall("--port needs a value.");
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    throw badCall("--port must be a number from 0 to 65535.");
  return port === undefined ? undefined : Number(port);
}

/** Text with control characters would break the line, or steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** Returns an error, and then each answer to its question with the options that give it. A program gets one line. */
export function explain({ place, message, advice, question }: InputError): string {
  const answers = question?.answers ?? [];
  const ways = answers.map(({ text, flags }) => `${text}: ${flagWords(flags).map(shellWord).join(" ")}`);
  if (question?.other)
    ways.push(`${answers.length > 0 ? "Another answer" : "Answer with"}: ${question.other}`);
  const opening = [place && `${place}:`, message, advice].filter(Boolean).join(" ");
  return [opening, ...ways.map(printable)].join(process.stderr.isTTY ? "\n  " : " | ");
}
