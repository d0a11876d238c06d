import { useMemo } from "preact/hooks";
import {
  type Answer,
  type AnswerView,
  messageOf,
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
  /** These answer earlier questions about the same rows. */
  previous: Answer[];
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
  const work = async (watch: Watch) => ({
    rows,
    answers: rows ? await answerAll(rows, questions, watch) : [],
  });
  const { value, previous, error, ...task } = useAsync(work, [rows, key], isEager && !isKnown);
  const answers = useMemo(() => value?.answers ?? known, [rows, key, value, known.length]);
  const refusal = error ? messageOf(error) : refusalOf(answers);
  const earlier = previous && previous.rows === rows ? previous.answers : [];
  return { ...task, answers, previous: earlier, isDone: isKnown || value !== undefined, refusal };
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
