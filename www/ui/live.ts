// What the live panels share: an analysis, a view of it, and the way to change that view.
import { useMemo } from "preact/hooks";
import type { Findings, Move, OperatingPoint, View } from "../core.ts";
import type { Analysis } from "../session/dataset.ts";
import { withModel } from "../state.ts";

export interface Live extends Analysis {
  view: View;
  point: OperatingPoint;
  /** What the charts show beside the curves. */
  findings: Findings;
  change(next: (view: View) => View): void;
  /** Whether the move named a threshold. */
  move(how: Move): boolean;
}

const NONE: Findings = {};

export function useLive(
  { explorer, summary, rows }: Analysis,
  view: View,
  store: Live["change"],
  findings = NONE,
): Live {
  const point = useMemo(() => explorer.point(view), [explorer, view]);
  useMemo(() => explorer.show(findings), [explorer, findings]);
  const change: Live["change"] = (next) =>
    store((old) => {
      const view = next(old);
      return view.hold ? explorer.settled(view) : view;
    });
  const move = (how: Move): boolean => {
    let isValid = false;
    change((view) => {
      const threshold = explorer.moved(view, how);
      isValid = threshold !== null;
      if (!threshold || JSON.stringify(threshold) === JSON.stringify(view.models[view.selected]?.threshold))
        return view;
      return {
        ...withModel(view, view.selected, { threshold }),
        hold: view.hold === "goal" ? null : view.hold,
      };
    });
    return isValid;
  };
  return { explorer, summary, rows, view, point, findings, change, move };
}
