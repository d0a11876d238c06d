import { useEffect, useState } from "preact/hooks";
import type { Sandbox } from "../core.ts";
import { type Live, useLive } from "../ui/live.ts";
import { drawSandbox, type Stage } from "./stage.ts";

/** What a promise gave, once it has. A failure goes to the nearest error boundary. */
export function useLoaded<T>(load: () => Promise<T>): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    load().then(
      (value) => setOutcome({ value }),
      (error) => setOutcome({ error }),
    );
  }, []);
  if (outcome.error) throw outcome.error;
  return outcome.value;
}

interface LiveStage {
  now: Stage;
  setNow(stage: Stage): void;
  live: Live;
  onSandbox(sandbox: Sandbox): void;
}

export function useStage(first: Stage): LiveStage {
  const [now, setNow] = useState(first);
  const live = useLive(now, now.view, (next) => setNow((now) => ({ ...now, view: next(now.view) })));
  const onSandbox = (sandbox: Sandbox): void => setNow({ ...drawSandbox(sandbox), view: now.view });
  return { now, setNow, live, onSandbox };
}
