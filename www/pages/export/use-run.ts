import { type Answer, isSame, type Question, type Run } from "../../core/core.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import { hasFewRows, type Open } from "../../session/plan.ts";
import { type Task, useAsync } from "../../widgets/use-async.ts";

/** Makes the report, with the resampling that the page has done and any further answers. */
export function runOf(open: Open, added: Answer[]): Promise<Run> {
  const { choices, sheets, settings } = open.state;
  const state = { choices, settings, sheets: Object.entries(sheets).map((sheet) => sheet.join(":")) };
  return open.rows.query("run_page", { ...state, answers: [...open.rows.resampled.values(), ...added] });
}

export function useRun(open: Open): Task<Run> {
  const work = async (watch: Watch): Promise<Run> => {
    const [{ query, rows, resumed }, { settings }] = [open, open.state];
    // Only the bootstrap gives a partial AUC the interval that a paper needs.
    const needsBootstrap = hasFewRows(open) && !isSame(settings.zoom, [0, 1]);
    const isAwaited = (question: Question): boolean =>
      resumed.some((earlier) => isSame(earlier, question)) || (needsBootstrap && "bootstrap" in question);
    const awaited = query("questions", settings).filter(isAwaited);
    return runOf(open, await answerAll(rows, awaited, watch));
  };
  const task = useAsync(work, [open.rows, open.state.settings]);
  if (task.error) throw task.error;
  return task;
}
