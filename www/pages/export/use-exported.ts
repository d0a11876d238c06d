import type { Manuscript, Run, Settings } from "../../core/core.ts";
import type { Host } from "../../session/host.ts";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { useRun } from "./use-run.ts";

/** The part for each purpose gets the analysis, its report, and the means to change its settings. */
export interface Exported {
  host: Host;
  open: Open;
  /** The report is absent while it is being made. */
  run?: Run;
  set(change: Partial<Settings>): void;
  setManuscript(change: Partial<Manuscript>): void;
}

export function useExported(store: Store, open: Open): Exported {
  const change = (next: (settings: Settings) => Partial<Settings>): void =>
    store.update(({ settings }) => ({ settings: { ...settings, ...next(settings) } }));
  return {
    host: store.host,
    open,
    run: useRun(open).value,
    set: (part) => change(() => part),
    setManuscript: (part) => change(({ manuscript }) => ({ manuscript: { ...manuscript, ...part } })),
  };
}
