import { useEffect, useMemo, useState } from "preact/hooks";
import type { Watch } from "../session/answers.ts";
import { CANCELLED } from "../session/remote.ts";

export interface Task<T> {
  value?: T;
  error?: unknown;
  /** This is the share of the work that is done. It is set only while the task runs. */
  share?: number;
  start(): void;
  cancel(): void;
}

/** A change of the key aborts the work and drops its outcome. Eager work starts by itself, once for each key. */
export function useAsync<T>(work: (watch: Watch) => Promise<T>, key: unknown[], isEager = true): Task<T> {
  const run = useMemo((): { controller?: AbortController } => ({}), key);
  const [state, setState] = useState<{ run: object; status: Partial<Task<T>> }>();
  const cancel = (): void => {
    run.controller?.abort();
    setState({ run, status: {} });
  };
  const start = (): void => {
    run.controller?.abort();
    run.controller = new AbortController();
    const { signal } = run.controller;
    const report = (status: Partial<Task<T>>): void => void (signal.aborted || setState({ run, status }));
    report({ share: 0 });
    work({ signal, onProgress: (share) => report({ share }) }).then(
      (value) => report({ value }),
      (error) => report(error === CANCELLED ? {} : { error }),
    );
  };
  useEffect(() => () => run.controller?.abort(), [run]);
  useEffect(() => void (isEager && !run.controller && start()), [run, isEager]);
  const status = state?.run === run ? state.status : { share: isEager ? 0 : undefined };
  return { ...status, start, cancel };
}

/** Loads once. A failure goes to the nearest error boundary. */
export function useLoaded<T>(load: (watch: Watch) => Promise<T>): Task<T> {
  const task = useAsync(load, []);
  if (task.error) throw task.error;
  return task;
}
