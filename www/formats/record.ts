// What a report needs to be repeated: the files' hashes, the settings, the seed and the command.
import { version } from "../../package.json";
import type { Cells, Choices, Findings, Role, Summary, View } from "../core.ts";
import { canBeAssured, hasBound } from "../state.ts";

export interface Fingerprint {
  name: string;
  bytes: number;
  sha256: string;
}

/** The roles that have a flag of their own. */
export const ROLE_FLAGS: Record<string, Role> = {
  label: "label",
  count: "count",
  weight: "weight",
  fold: "fold",
  id: "id",
  predicted: "prediction",
  model: "model",
  ignore: "unused",
};

type Flag = [name: string, value?: string | number | null | false];

function readingFlags(
  { roles = [], lower = [], removed = [], ...choices }: Choices,
  sheets: Record<string, string>,
): Flag[] {
  const flagOf = (role: Role): string | undefined =>
    Object.keys(ROLE_FLAGS).find((flag) => ROLE_FLAGS[flag] === role);
  return [
    ...roles.map(
      ({ column, role }): Flag => [flagOf(role) ?? "role", flagOf(role) ? column : `${role}=${column}`],
    ),
    ["positive", choices.positive ?? null],
    ...lower.map((model): Flag => ["reverse", model]),
    ...removed.map((model): Flag => ["remove", model]),
    ["decimal", choices.decimal ?? null],
    ...Object.entries(sheets).map(([file, sheet]): Flag => ["sheet", `${file}:${sheet}`]),
    ["skip-bad-rows", choices.skip_bad_rows ? undefined : null],
  ];
}

function viewFlags(summary: Summary, view: View, usual: View, findings: Findings): Flag[] {
  const { goal, plan, stakes } = view;
  const drawn = view.models.filter(({ style }) => style !== null);
  const changed = <T>(value: T, usually: T): T | null =>
    JSON.stringify(value) === JSON.stringify(usually) ? null : value;
  const cells = (cells?: Cells<number> | null): string | null =>
    cells
      ? Object.entries(cells)
          .map((cell) => cell.join("="))
          .join(",")
      : null;
  const isRenamed = view.models.some(({ name }, at) => name !== summary.models[at]?.name);
  const thresholds = drawn.map(
    ({ threshold }): Flag => [
      "threshold",
      typeof threshold === "string" ? threshold : Object.values(threshold)[0],
    ],
  );
  const aim: Flag[] = [
    ["goal", hasBound(goal.aim) ? `${goal.aim}=${goal.bound}` : goal.aim],
    ["assure", canBeAssured(goal.aim) && goal.assure],
  ];
  const validation: Flag[] = [
    ["validate", plan.method],
    ["repeats", plan.repeats],
    ["folds", plan.method === "kfold" && plan.folds],
    [
      "train-share",
      ["holdout", "subsample"].includes(plan.method) && changed(plan.train_share, usual.plan.train_share),
    ],
    ["no-stratify", plan.stratify ? null : undefined],
    ["balance", plan.balance],
  ];
  const isResampled = Boolean(findings.bands?.length || findings.differences?.length);
  const isValidated = Boolean(findings.validations?.length);
  return [
    ...summary.models.map(({ key }, at): Flag => ["remove", view.models[at]?.style === null && key]),
    ...drawn.map(({ name }): Flag => ["name", isRenamed && name]),
    ...(view.hold === "goal" ? aim : thresholds),
    ["costs", cells(changed(stakes.costs, usual.stakes.costs))],
    ["cell-weights", cells(changed(stakes.weights, usual.stakes.weights))],
    ["prevalence", stakes.prevalence ?? null],
    ["beta", changed(stakes.beta, usual.stakes.beta) ?? null],
    ["level", changed(view.level, usual.level)],
    ["partial-fpr", changed(view.zoom, usual.zoom)?.join(":") ?? null],
    ["log-fpr", view.log ? undefined : null],
    ["bootstrap", isResampled && view.resamples],
    ...(isValidated ? validation : []),
    ["seed", (isResampled || isValidated) && plan.seed],
  ];
}

export interface Setting {
  summary: Summary;
  choices: Choices;
  sheets: Record<string, string>;
  view: View;
  /** The view of a freshly opened file. */
  usual: View;
  findings: Findings;
}

/** The command's arguments for what the page shows. A flag whose value is undefined is a switch. */
export function argumentsFor(
  files: string[],
  { summary, choices, sheets, view, usual, findings }: Setting,
): string[] {
  const flags = [
    ...readingFlags(choices, sheets),
    ...(summary.has_positive ? viewFlags(summary, view, usual, findings) : []),
  ];
  const words = flags.flatMap(([name, value]) => {
    if (value === null || value === false) return [];
    if (value === undefined) return [`--${name}`];
    return String(value).startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, String(value)];
  });
  return ["report", ...files.map((name) => (name.startsWith("-") ? `./${name}` : name)), ...words, "--json"];
}

/** For a POSIX shell, in which nothing between single quotes has a meaning. */
export function commandLine(args: string[]): string {
  const quoted = (word: string): string =>
    /^[\w.,:/@+-][\w.,:/=@+-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["roc-explorer", ...args.map(quoted)].join(" ");
}

export function recordOf(files: Fingerprint[], args: string[], choices: Choices, view: View): object {
  return {
    version,
    files,
    seed: view.plan.seed,
    settings: { choices, view },
    arguments: args,
    command: commandLine(args),
  };
}
