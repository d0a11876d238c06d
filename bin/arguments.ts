// The command line is split into files and flags here. src/api/options.rs reads and checks the flags of a report.

import { parseArgs } from "node:util";
import {
  type InputError,
  inputError,
  OPTIONS_HELP,
  OPTIONS_WITH_VALUES,
  type Remedy,
} from "../www/core/core.ts";
import { shellWord } from "../www/io/writers/record.ts";

export type Flags = [name: string, value: string | null][];

export const HELP = `ROC Explorer shows what each threshold does to a classifier.

  roc-explorer [FILE...] [--port N]       serve the explorer on this computer, with these files open
  roc-explorer report FILE... [OPTIONS]   print the analysis; the file - is standard input
  roc-explorer --help, --version

${OPTIONS_HELP}
Exit status: 0 with a result, 1 if a requirement is not met, 2 for invalid options or input.
Warnings go to standard error. A JSON report among the files gives the options that it was made with.`;

export function badCall(message: string): InputError {
  return inputError("", message, "See roc-explorer --help.");
}

export function splitArguments(args: string[]): { files: string[]; flags: Flags } {
  const options = Object.fromEntries(
    [...OPTIONS_WITH_VALUES, "port"].map((name) => [name, { type: "string" } as const]),
  );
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
  const isForReport = OPTIONS_HELP.includes(`\n  --${other} `);
  if (other)
    throw badCall(isForReport ? `--${other} goes with "roc-explorer report".` : `Unknown option --${other}.`);
  const port = flags.at(-1)?.[1];
  if (port === null) throw badCall("--port needs a value.");
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    throw badCall("--port must be a number from 0 to 65535.");
  return port === undefined ? undefined : Number(port);
}

const ROLE_FLAGS: Record<string, string> = {
  score: "--role score=",
  confidence: "--role confidence=",
  unused: "--ignore ",
};

/** Text with control characters would break the line, or steer the terminal. */
const typed = (text: string): string => (/\p{Cc}/u.test(text) ? "..." : shellWord(text));

function flagsFor(remedy: Remedy): string {
  switch (remedy.choose) {
    case "skip_bad_rows":
      return "To leave them out, add --skip-bad-rows.";
    case "label":
    case "id":
      return `Name it with --${remedy.choose} COLUMN.`;
    case "several_labels":
      return "Name it with --label COLUMN, or add --multi-label.";
    case "positive":
      return "Name it with --positive VALUE.";
    case "many_classes": {
      const { rare, labels } = remedy.from;
      const ways = [
        "Name it with --positive VALUE",
        rare.length > 0 &&
          `leave out the rows with rare labels by adding ${rare.map((label) => `--missing ${typed(label)}`).join(" ")}`,
        labels.length > 0 && "choose another label with --label COLUMN",
      ];
      return `${ways.filter(Boolean).join(", or ")}.`;
    }
    case "decimal":
      return "Specify it with --decimal comma or --decimal point.";
    case "another_file":
      if (remedy.from) return flagsFor(remedy.from);
      return "You can name several files at once, and choose the label column with --label COLUMN.";
    case "role": {
      const flagOf = (role: string): string => ROLE_FLAGS[role] ?? `--${role} `;
      return `Specify it with ${remedy.from.roles.map((role) => flagOf(role) + typed(remedy.from.column)).join(" or ")}.`;
    }
    case "order":
      return `Give the words with --order ${typed(`${remedy.from.column}=LOWEST,...,HIGHEST`)}.`;
  }
}

/** Returns an error as one line, with the flag that resolves it. */
export function explain({ place, message, advice, remedy }: InputError): string {
  const parts = [place && `${place}:`, message, advice, remedy && flagsFor(remedy)];
  return parts.filter(Boolean).join(" ");
}
