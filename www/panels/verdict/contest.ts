import type { ContestView, Settings, VerdictSettings, VerdictView } from "../../core/core.ts";
import { withOwn } from "../../state/state.ts";
import { usePanel, useQuery, useViews } from "../../widgets/panel-context.tsx";

export interface Contest extends ContestView {
  /** Every challenger has a verdict, once that is known. */
  verdicts: VerdictView[];
  chosen?: VerdictView;
  nameOf(model?: number): string;
  /** Any change names the baseline too, and from then on a report has the verdict. */
  set(change?: Partial<VerdictSettings>, further?: (settings: Settings) => Settings): void;
}

export function useContest(): Contest {
  const [{ change }, contest, verdicts] = [usePanel(), useQuery("contest"), useViews("verdict")];
  return {
    ...contest,
    verdicts,
    chosen: verdicts.find(({ challenger }) => challenger === contest.pair?.[1]),
    nameOf: (model) => contest.models.find(([index]) => index === model)?.[1] ?? "",
    set: (own, further = (settings) => settings) =>
      change((settings) => further(withOwn(settings, "verdict", { baseline: contest.baseline, ...own }))),
  };
}
