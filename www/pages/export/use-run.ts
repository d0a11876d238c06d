import { type Answer, isSame, type Run } from "../../core/core.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import type { Open } from "../../session/plan.ts";
import { type Task, useAsync } from "../../widgets/use-async.ts";

/** Makes the report, with the resampling that the page has done and any further answers. */
export function runOf(open: Open, added: Answer[]): Promise<Run> {
  const { choices, sheets, settings } = open.state;
  const state = { choices, settings, sheets: Object.entries(sheets).map((sheet) => sheet.join(":")) };
  return open.rows.query("run_page", { ...state, answers: [...open.rows.resampled.values(), ...added] });
}

export function useRun(open?: Open): Task<Run | undefined> {
  const work = async (watch: Watch): Promise<Run | undefined> => {
    if (!open) return undefined;
    const current = open.resumed.length > 0 ? open.query("questions", open.state.settings) : [];
    const awaited = open.resumed.filter((question) => current.some((now) => isSame(now, question)));
    return runOf(open, await answerAll(open.rows, awaited, watch));
  };
  const task = useAsync(work, [open?.rows, open?.state.settings]);
  if (task.error) throw task.error;
  return task;
}
