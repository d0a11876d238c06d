// The command line. Its flags are promised for good.
import { parseArgs } from "node:util";
import {
  type Choices,
  type InputError,
  inputError,
  type Options,
  type Remedy,
  type Role,
} from "../www/core.ts";

import { ROLE_FLAGS } from "../www/formats/record.ts";

export interface ReportCall {
  task: "report";
  files: string[];
  choices: Choices;
  options: Options;
  /** Each is NAME, or FILE:NAME. */
  sheets: string[];
  output: "text" | "json" | "paragraph";
  isPrespecified: boolean;
  /** Folders to write into. */
  figures?: string;
  tables?: string;
  args: string[];
}

type Call =
  ReportCall | { task: "serve"; files: string[]; port?: number } | { task: "help" } | { task: "version" };

const ROLES: Role[] = [...Object.values(ROLE_FLAGS), "score", "confidence"];
/** The core reads and checks these. */
const OPTION_FLAGS = [
  "goal",
  "assure",
  "costs",
  "cell-weights",
  "prevalence",
  "beta",
  "level",
  "partial-fpr",
  "bootstrap",
  "seed",
  "validate",
  "repeats",
  "folds",
  "train-share",
  "balance",
];
const REPORT_TEXTS = [
  ...Object.keys(ROLE_FLAGS),
  ...OPTION_FLAGS,
  ...[
    "threshold",
    "name",
    "positive",
    "score",
    "lower",
    "reverse",
    "remove",
    "role",
    "decimal",
    "sheet",
    "figures",
    "tables",
  ],
];
const REPORT_SWITCHES = ["json", "paragraph", "prespecified", "skip-bad-rows", "no-stratify", "log-fpr"];

interface Flag {
  name: string;
  value: string;
}

function badCall(message: string): InputError {
  return inputError("", message, "See roc-explorer --help.");
}

function split(args: string[], texts: string[], switches: string[]): { files: string[]; flags: Flag[] } {
  const options = Object.fromEntries(texts.map((name) => [name, { type: "string" } as const]));
  const { positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = tokens.flatMap((token) => {
    if (token.kind !== "option") return [];
    const { name, rawName, value, inlineValue } = token;
    if (texts.includes(name)) {
      if (value === undefined || (!inlineValue && value.startsWith("--")))
        throw badCall(`${rawName} needs a value.`);
    } else if (!switches.includes(name)) {
      const isForReport = [...REPORT_TEXTS, ...REPORT_SWITCHES].includes(name);
      throw badCall(
        isForReport ? `${rawName} goes with "roc-explorer report".` : `Unknown option ${rawName}.`,
      );
    } else if (value !== undefined) {
      throw badCall(`${rawName} takes no value.`);
    }
    return [{ name, value: value ?? "" }];
  });
  return { files: positionals, flags };
}

function roleOf({ name, value }: Flag): { column: string; role: Role }[] {
  if (name !== "role")
    return Object.hasOwn(ROLE_FLAGS, name) ? [{ column: value, role: ROLE_FLAGS[name] as Role }] : [];
  const [, role = "", column = ""] = /^(\w+)=(.*)$/s.exec(value) ?? [];
  if (!ROLES.includes(role as Role))
    throw badCall(`--role must be ROLE=COLUMN, where ROLE is one of ${ROLES.join(", ")}.`);
  return [{ column, role: role as Role }];
}

function parseReport(args: string[]): ReportCall {
  const { files, flags } = split(args, REPORT_TEXTS, REPORT_SWITCHES);
  if (files.length === 0) throw badCall("Name at least one file to report on.");
  const all = (...names: string[]): string[] =>
    flags.filter(({ name }) => names.includes(name)).map(({ value }) => value);
  const last = (name: string): string | undefined => all(name).at(-1);
  const has = (name: string): boolean => all(name).length > 0;
  if (has("json") && has("paragraph")) throw badCall("Give --json or --paragraph, not both.");
  if (has("prespecified") && !has("threshold")) throw badCall("--prespecified goes with --threshold.");
  const decimal = last("decimal");
  if (decimal !== undefined && decimal !== "comma" && decimal !== "point")
    throw badCall("--decimal must be comma or point.");
  const choices: Choices = {
    roles: flags.flatMap(roleOf),
    positive: last("positive"),
    only: all("score", "lower"),
    lower: all("lower", "reverse"),
    removed: all("remove"),
    decimal,
    skip_bad_rows: has("skip-bad-rows"),
  };
  const options: Options = {
    ...Object.fromEntries(OPTION_FLAGS.map((flag) => [flag.replaceAll("-", "_"), last(flag)])),
    threshold: all("threshold"),
    name: all("name"),
    no_stratify: has("no-stratify"),
    log_fpr: has("log-fpr"),
  };
  return {
    task: "report",
    files,
    choices,
    options,
    sheets: all("sheet"),
    output: has("json") ? "json" : has("paragraph") ? "paragraph" : "text",
    isPrespecified: has("prespecified"),
    figures: last("figures"),
    tables: last("tables"),
    args: ["report", ...args],
  };
}

export function parseCall(args: string[]): Call {
  if (args.includes("--help") || args.includes("-h")) return { task: "help" };
  if (args.includes("--version")) return { task: "version" };
  if (args[0] === "report") return parseReport(args.slice(1));
  const { files, flags } = split(args, ["port"], []);
  const port = flags.at(-1)?.value;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
    throw badCall("--port must be a number from 0 to 65535.");
  return { task: "serve", files, port: port === undefined ? undefined : Number(port) };
}

const REMEDY_FLAGS: Record<Remedy["choose"], string> = {
  skip_bad_rows: "To leave them out, add --skip-bad-rows.",
  label: "Name it with --label COLUMN.",
  positive: "Name it with --positive VALUE.",
  id: "Name it with --id COLUMN.",
  decimal: "Say so with --decimal comma or --decimal point.",
};

/** An error in one line, with the flag that settles it. */
export function explain({ place, message, advice, remedy }: InputError): string {
  const parts = [place && `${place}:`, message, advice, remedy && REMEDY_FLAGS[remedy.choose]];
  return parts.filter(Boolean).join(" ");
}
