import { useMemo } from "preact/hooks";
import {
  type Answer,
  type AnswerView,
  isInputError,
  type Query,
  type Question,
  type Settings,
  type Variant,
  type VariantName,
} from "../core/core.ts";
import { answerAll, knownAnswers, type Watch } from "../session/answers.ts";
import type { RemoteRows } from "../session/files.ts";
import { type Task, useAsync } from "./use-async.ts";

export type AnalysisName = VariantName<Question>;

export interface Answers extends Pick<Task<unknown>, "share" | "start" | "cancel"> {
  /** These answer the current questions, as far as they are known. */
  answers: Answer[];
  /** The key changes with the questions. */
  key: string;
  isDone: boolean;
  refusal?: string;
}

export function refusalOf(answers: Answer[]): string | undefined {
  return answers.flatMap(({ output }) => ("Err" in output ? [output.Err] : []))[0];
}

/** The questions are the key of the work, so an answer is dropped when a setting that it depends on changes. */
export function useAnswers(rows: RemoteRows | undefined, questions: Question[], isEager = true): Answers {
  const [key, known] = [JSON.stringify(questions), knownAnswers(rows, questions)];
  const isKnown = known.length === questions.length;
  const work = async (watch: Watch) => (rows ? answerAll(rows, questions, watch) : []);
  const { value, error, ...task } = useAsync(work, [rows, key], isEager && !isKnown);
  const answers = useMemo(() => value ?? known, [rows, key, value, known.length]);
  const refusal = error
    ? isInputError(error)
      ? error.message
      : "the work stopped unexpectedly"
    : refusalOf(answers);
  return { ...task, key, answers, isDone: isKnown || value !== undefined, refusal };
}

/** Puts answers into words, with the names that the models have now. */
export function viewsOf<Name extends AnalysisName>(
  name: Name,
  answers: Answer[],
  query: Query,
  settings: Settings,
): Variant<AnswerView, Name>[] {
  const views = answers
    .filter(({ question }) => name in question)
    .map((answer) => query("view", settings, answer));
  return views.flatMap((view) => (view ? [Reflect.get(view, name)] : []));
}
