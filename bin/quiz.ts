import { instantiate, MOST_VARIANTS, queryOf, SEED } from "../www/core/core.ts";
import { MOST_TITLE_LETTERS, QUIZ_DEFAULTS, QUIZ_FORMATS } from "../www/io/writers/quiz/formats.ts";
import { badCall, splitArguments } from "./arguments.ts";
import { fullModule } from "./site.ts";

const OPTIONS = ["format", "variants", "seed", "title"];

function optionsOf(args: string[]): Map<string, string> {
  const [{ files, flags }, options] = [splitArguments(args, OPTIONS), new Map<string, string>()];
  for (const [name, value] of flags) {
    if (!OPTIONS.includes(name)) throw badCall(`"roc-explorer quiz" has no option --${name}.`);
    if (options.has(name)) throw badCall(`--${name} is given twice.`);
    if (!value?.trim()) throw badCall(`--${name} needs a value.`);
    options.set(name, value);
  }
  if (files.length > 0) throw badCall('"roc-explorer quiz" takes no file, and writes to standard output.');
  return options;
}

export async function printQuiz(args: string[]): Promise<void> {
  const options = optionsOf(args);
  const whole = (name: "variants" | "seed", least: number, most: number): number => {
    const text = options.get(name) ?? String(QUIZ_DEFAULTS[name]);
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw badCall(`--${name} must be a whole number from ${least} to ${most}.`);
  };
  const [variants, seed] = [whole("variants", 1, MOST_VARIANTS), whole("seed", SEED.min, SEED.max)];
  const [, format] = Object.entries(QUIZ_FORMATS).find(([name]) => name === options.get("format")) ?? [];
  if (!format) throw badCall(`--format must be ${Object.keys(QUIZ_FORMATS).join(" or ")}.`);
  const title = options.get("title") ?? QUIZ_DEFAULTS.title;
  if (title.length > MOST_TITLE_LETTERS)
    throw badCall(`--title may have at most ${MOST_TITLE_LETTERS} characters.`);
  if (process.stdout.isTTY) throw badCall(`Send the bank to a file, by adding "> ${format.file}".`);
  const core = await instantiate(fullModule());
  process.stdout.write(
    format.write({ title, seed, groups: queryOf(new core.Session())("quiz", variants, seed) }),
  );
}
