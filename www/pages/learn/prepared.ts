// A step is evaluated at its start and at its goal before it is shown, on a screen or on paper.
import type { Answer } from "../../core/core.ts";
import { EXAMPLES } from "../../samples/examples.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import { CELLS } from "../../state/state.ts";
import { questionsOf } from "./experiments.ts";
import type { Step } from "./lesson.ts";
import { type Stage, stagesOf } from "./stage.ts";
import { type Numbers, numbersOf } from "./texts.ts";

export interface Prepared {
  start: Stage;
  goal: Stage;
  answers: [start: Answer[], goal: Answer[]];
  atStart: Numbers;
  atGoal: Numbers;
}

export async function prepared(step: Step, watch: Watch): Promise<Prepared> {
  const [start, goal] = await stagesOf(step);
  const questions = [start, goal].map((stage) => questionsOf(stage, step.panels));
  const all = start.rows ? await answerAll(start.rows, questions.flat(), watch) : [];
  const answers: Prepared["answers"] = [all.slice(0, questions[0]?.length), all.slice(questions[0]?.length)];
  return {
    start,
    goal,
    answers,
    atStart: numbersOf(start, step, answers[0]),
    atGoal: numbersOf(goal, step, answers[1]),
  };
}

export function aboutOf(data: Step["data"]): string | undefined {
  if (data === "sandbox") return "Synthetic: the scores of each class have a normal distribution.";
  if (data === "points")
    return "Synthetic: 100 training points and 100 test points. Solid points are predicted positive.";
  return (typeof data === "string" ? EXAMPLES[data] : data).about;
}

/** While a check waits for its answer, the panels that would give it away are left out. */
export function shownPanels({ panels, check }: Step, isWaiting: boolean): string[] {
  const asksCell = CELLS.some((cell) => cell === check?.number);
  const hidden = isWaiting ? [...(check?.hides ?? []), ...(asksCell ? ["counts"] : [])] : [];
  return panels.filter((name) => !hidden.includes(name));
}
