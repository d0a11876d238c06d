// A lesson's texts name numbers and mark terms in braces. docs/lessons.md lists them.
import { type Answer, METRICS } from "../../core/core.ts";
import { drawingAt } from "../../panels/scene/use-player.ts";
import { viewsOf } from "../../widgets/use-answers.ts";
import { type Step, sceneOf } from "./lesson.ts";
import type { Stage } from "./stage.ts";

/** Gives a variable's value for the selected model, or for the model with this letter. */
export type Numbers = (name: string, letter?: string) => string | undefined;

/** These variables exist only once the rows have answered. */
const AWAITED =
  /^((estimate|recall|test_share|training|held_out)(_range)?|tested|train_rows|test_rows|gain|gain_interval)$/;

function variablesOf(
  stage: Stage,
  step: Step,
  answers: Answer[],
  selected: number,
): Map<string, string | undefined> {
  const { query, lab, time, trained = [] } = stage;
  const [settings, scene] = [{ ...stage.settings, selected }, sceneOf(step)];
  const [verdict] = viewsOf("verdict", answers, query, settings);
  const aucs = viewsOf("boundaries", trained, query, settings)[0]?.aucs[selected];
  return new Map([
    ...query("lesson_variables", settings),
    ...Object.entries({ training_auc: aucs?.training, test_auc: aucs?.test }),
    ...Object.entries({ gain: verdict?.gain, gain_interval: verdict?.interval }),
    ...(viewsOf("lab", answers, query, settings).at(-1)?.variables[lab?.size ?? 0] ?? []),
    ...((scene && query("timeline", drawingAt(scene, settings, time))?.variables) ?? []),
  ]);
}

/** The answers are those to the questions that the stage asks of its rows. */
export function numbersOf(stage: Stage, step: Step, answers: Answer[] = []): Numbers {
  const known: ReturnType<typeof variablesOf>[] = [];
  const canAwait = (name: string): boolean =>
    AWAITED.test(name) && (name.startsWith("gain") ? step.panels.includes("verdict") : !!stage.lab);
  return (name, letter) => {
    const model = letter ? letter.charCodeAt(0) - "A".charCodeAt(0) : stage.settings.selected;
    if (model >= stage.settings.models.length) return undefined;
    known[model] ??= variablesOf(stage, step, answers, model);
    return known[model].get(name) ?? (canAwait(name) ? "…" : undefined);
  };
}

/** The user may change the model or the data, so that a name has no value any more. */
export function orUnknown(numbers: Numbers): Numbers {
  return (name, letter) => numbers(name, letter) ?? "?";
}

const MARKS: Record<string, Piece["kind"]> = { "*": "term", "+": "positive", "-": "negative" };

export interface Piece {
  text: string;
  kind?: "number" | "term" | "positive" | "negative";
}

/** `{tp}` is read from `numbers`, and `{start.B.tp}` is read for model B at the start. */
export function filled(template: string, numbers?: Numbers, start?: Numbers): Piece[] {
  return template.split(/\{(.*?)\}/).map((piece, at) => {
    if (at % 2 === 0) return { text: piece };
    const kind = MARKS[piece.charAt(0)];
    if (kind) return { text: piece.slice(1), kind };
    const [, isStart, letter, name = ""] = /^(start\.)?(?:([A-Z])\.)?(.*)$/.exec(piece) ?? [];
    const text = (isStart ? start : numbers)?.(name, letter);
    if (text === undefined) throw new Error(`{${piece}} is not a known number`);
    return { text, kind: "number" };
  });
}

export const joined = (pieces: Piece[]): string => pieces.map(({ text }) => text).join("");

export function textsOf({ heading, text, question, action, answer, check }: Step): string[] {
  const choices = check?.choices?.flatMap(({ text, why }) => [text, why]) ?? [];
  return [heading, text, question, action, answer, ...choices].filter((text) => text !== undefined);
}

/** Throws if a step names a number that does not exist. */
export function checkTexts(step: Step, start: Stage, goal: Stage): void {
  const [atGoal, atStart] = [numbersOf(goal, step), numbersOf(start, step)];
  for (const text of [...textsOf(step), ...(step.formulas ?? [])]) filled(text, atGoal, atStart);
  const word = step.formulas?.find(
    (formula) => /^\w+$/.test(formula) && !METRICS.some((metric) => metric === formula),
  );
  if (word) throw new Error(`the formula ${word} is neither a metric nor an equation`);
  if (step.check?.number && !goal.query("mark", goal.settings, step.check.number, ""))
    throw new Error(`"number" must be tp, fn, fp, tn, auc or a metric that is defined at the goal`);
}
