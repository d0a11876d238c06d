import { useEffect, useState } from "preact/hooks";
import type { Findings, Sandbox } from "../core.ts";
import { linkTo, type Route } from "../route.ts";
import { replaceSoon } from "../session/navigation.ts";
import { type Live, useLive } from "../ui/live.ts";
import { type LabRun, useLab } from "./experiments.ts";
import type { Step } from "./lesson.ts";
import { drawSandbox, type Stage, stage } from "./stage.ts";
import { stageLink } from "./stage-link.ts";

/** What a promise gave, once it has. A failure goes to the nearest error boundary. */
export function useLoaded<T>(load: (signal: AbortSignal) => Promise<T>): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    const leaving = new AbortController();
    load(leaving.signal).then(
      (value) => setOutcome({ value }),
      (error) => setOutcome({ error }),
    );
    return () => leaving.abort();
  }, []);
  if (outcome.error) throw outcome.error;
  return outcome.value;
}

const COST_LINE: Findings = { cost_line: true };

export interface Staged {
  now: Stage;
  setNow(stage: Stage): void;
  change(part: Pick<Stage, "lab" | "shares">): void;
  live: Live;
  training: LabRun;
  onSandbox(sandbox: Sandbox): void;
  onPositive(positive: string): void;
}

/** The address follows whatever differs from `start`. `isUnusual` says that even `first` does. */
export function useStage(
  data: Step["data"] | "own",
  first: Stage,
  start: Stage,
  route: Route,
  isUnusual = false,
): Staged {
  const [now, setNow] = useState(first);
  const { findings, training } = useLab(now.rows, now.view, now.lab);
  const shown = now.view.goal.aim === "cost" ? COST_LINE : findings;
  const live = useLive(now, now.view, (next) => setNow((now) => ({ ...now, view: next(now.view) })), shown);
  const [hasChanged, setHasChanged] = useState(isUnusual);
  useEffect(() => {
    if (now === first && !hasChanged) return;
    setHasChanged(true);
    replaceSoon(() => linkTo({ ...route, state: now === start ? undefined : stageLink(now, data) } as Route));
  }, [now]);
  return {
    now,
    setNow,
    change: (part) => setNow({ ...now, ...part }),
    live,
    training,
    onSandbox: (sandbox) => setNow({ ...drawSandbox(sandbox), view: now.view }),
    onPositive: (positive) =>
      void (data === "own" || stage(data, { positive, shares: now.shares }).then(setNow)),
  };
}
