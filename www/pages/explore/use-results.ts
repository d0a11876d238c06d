import { useMemo, useRef } from "preact/hooks";
import { isSame, QUESTION_KINDS } from "../../core/core.ts";
import { CLASS_VERDICT } from "../../panels/verdict/classes.tsx";
import { VIEWS, viewOf } from "../../panels/views.ts";
import { OPENING } from "../../samples/examples.ts";
import { hasFewRows, type Open } from "../../session/plan.ts";
import type { PanelInput } from "../../widgets/panel-context.tsx";
import { useAnswers } from "../../widgets/use-answers.ts";

/** Runs the analyses that the open view shows. They belong to the explorer, so a change of view stops none. */
export function useResults(open: Open): Pick<PanelInput, "layers" | "answers" | "tasks"> {
  const { query, summary, rows, state, resumed } = open;
  const view = summary.has_positive ? viewOf(state.layout) : CLASS_VERDICT;
  const isQuick = hasFewRows(open);
  const shown: Record<string, boolean> = { ...view.analyses?.(state.layout, isQuick) };
  // An analysis that no view would show gets no questions, so clearing its checkbox stops it.
  const showable = [
    shown,
    ...[...VIEWS.values()].map((other) => other.analyses?.(state.layout, isQuick) ?? {}),
  ];
  // Until a view has shown an analysis, none can be running, and a drag need not pose the questions.
  const isInUse = useRef(false);
  isInUse.current ||= view.analyses !== undefined || resumed.length > 0;
  const questions = isInUse.current ? query("questions", state.settings) : [];
  const tasks = QUESTION_KINDS.map((name) => {
    const own = questions.filter((question) => name in question && showable.some((names) => name in names));
    const isResumed = own.some((question) => resumed.some((earlier) => isSame(earlier, question)));
    return [name, useAnswers(rows, own, shown[name] === true || isResumed)] as const;
  });
  const drawn = tasks.map(([name, task]) => name in shown && task.answers);
  const answers = useMemo(() => drawn.flatMap((answers) => answers || []), drawn);
  return {
    layers: {
      intervals: state.layout.intervals,
      hides_legend: true,
      teaches: state.example === OPENING,
      ...view.layers?.(state),
    },
    answers,
    tasks: Object.fromEntries(tasks),
  };
}
