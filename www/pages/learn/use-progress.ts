// A student does a step's task, or asks for its answer. A lecturer does both with a clicker.
import { useState } from "preact/hooks";
import { type Verdict, verdictOf } from "./check.tsx";
import type { Step } from "./lesson.ts";
import { hasReached } from "./reached.ts";
import type { Stage } from "./stage.ts";
import type { Staged } from "./use-stage.ts";

export interface Progress {
  /** The step's check has not been tried yet, so nothing may give its answer away. */
  isWaiting: boolean;
  isReached: boolean;
  wasAsked: boolean;
  verdict?: Verdict;
  /** This is the choice that the student made. */
  chosen?: number;
  reveal(): void;
  takeNextCase(): void;
  /** Takes an attempt at the check, and then shows its answer. */
  mark(verdict: Verdict, chosen?: number): void;
  markNumber(typed: string): void;
  /** These return false when the step has nothing more to do in their direction. */
  forward(): boolean;
  back(): boolean;
}

export function useProgress(step: Step, [start, goal]: [Stage, Stage], staged: Staged): Progress {
  const { now, setNow, context, training, player } = staged;
  const [wasAsked, setWasAsked] = useState(false);
  const [[verdict, chosen] = [], setVerdict] = useState<[Verdict, number?]>();
  const isReached = hasReached(now, start, goal) && training.isDone;
  const put = (stage: Stage, isAsked: boolean): void => {
    player?.pause();
    setNow(stage);
    setWasAsked(isAsked);
  };
  const reveal = (): void => put(goal, true);
  const mark = (verdict: Verdict, chosen?: number): void => {
    setVerdict([verdict, chosen]);
    put({ ...goal, time: now.time }, true);
    if (goal.time !== start.time) player?.playTo(goal.time ?? 0);
  };
  const takeNextCase = (): void =>
    void (player ? player.step(1) : context.move({ step: context.point.step + 1 }));
  return {
    takeNextCase,
    isWaiting: step.check !== undefined && !wasAsked,
    isReached,
    wasAsked,
    verdict,
    chosen,
    reveal,
    mark,
    markNumber(typed) {
      const verdict = verdictOf(goal.query("mark", goal.settings, step.check?.number ?? "", typed));
      if (verdict.isRight === undefined) setVerdict([verdict]);
      else mark(verdict);
    },
    forward() {
      if (wasAsked) return false;
      const last = goal.query("point", goal.settings, goal.settings.selected).step;
      const isBuilding = step.panels.includes("next-case") && context.point.step < last;
      const canPlay =
        player && !player.isPlaying && !step.check && player.time < (staged.restsAt ?? 0) - 1e-9;
      if (isBuilding) takeNextCase();
      else if (canPlay) player.play();
      else reveal();
      return true;
    },
    back() {
      const hasMoved = wasAsked || now !== start;
      put(start, false);
      setVerdict(undefined);
      return hasMoved;
    },
  };
}
