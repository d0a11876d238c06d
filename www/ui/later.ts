// Answers that come later, from workers. Each is tagged with what was asked, so a stale one is never taken for fresh.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Outcome, Task, View } from "../core.ts";
import type { RowsOf } from "../session/dataset.ts";
import { refusalOf, resample } from "../session/resample.ts";

export interface Answer<T> {
  value?: T;
  /** It answers an earlier question about these rows, and stands in so that nothing jumps. */
  isStale: boolean;
}

/** Only one question is out at a time, and the latest is asked next. Without `about`, none is. */
export function useAnswer<T>(
  rows: RowsOf | undefined,
  about: unknown,
  ask: (rows: RowsOf) => Promise<T>,
): Answer<T> {
  const key = about ? JSON.stringify(about) : undefined;
  const [last, setLast] = useState<{ rows: RowsOf; key: string; value?: T }>();
  const isAsking = useRef(false);
  const isFresh = last?.rows === rows && last?.key === key;
  useEffect(() => {
    if (!rows || !key || isFresh || isAsking.current) return;
    isAsking.current = true;
    // A worker that has died or been replaced is the workbench's to report.
    const answered = ask(rows).catch(() => undefined);
    answered.then((value) => {
      isAsking.current = false;
      setLast({ rows, key, value });
    });
  }, [rows, key, last]);
  return { value: key && last?.rows === rows ? last?.value : undefined, isStale: !isFresh };
}

export interface Run {
  outcome?: Outcome;
  /** Why there is none. */
  refusal?: string;
  /** While it runs. */
  share?: number;
  start(): void;
  cancel(): void;
}

/** `settings` are the parts of the view that the result depends on. An eager run starts unasked. */
export function useRun(
  rows: RowsOf | undefined,
  view: View,
  task: Task | undefined,
  settings: unknown,
  isEager: boolean,
): Run {
  const key = JSON.stringify([task, settings]);
  const [last, setLast] = useState<{ rows: RowsOf; key: string } & Omit<Run, "start" | "cancel">>();
  const running = useRef<AbortController>(undefined);
  const current = last?.rows === rows && last?.key === key ? last : undefined;
  const start = (): void => {
    if (!rows || !task) return;
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const tell = (news: Partial<Run>): void => void (signal.aborted || setLast({ rows, key, ...news }));
    tell({ share: 0 });
    resample(rows, view, task, { signal, onProgress: (share) => tell({ share }) }).then(
      (outcome) => tell({ outcome }),
      (thrown) => tell(refusalOf(thrown)),
    );
  };
  const cancel = (): void => {
    running.current?.abort();
    if (rows) setLast({ rows, key });
  };
  useEffect(
    () => () => {
      running.current?.abort();
      setLast((last) => (last?.share === undefined ? last : undefined));
    },
    [rows, key],
  );
  useEffect(() => {
    if (isEager && !current) start();
  }, [rows, key, isEager]);
  return { ...current, start, cancel };
}
