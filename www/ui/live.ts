// What the live panels share: an analysis, a view of it, and the way to change that view.
import { useMemo } from "preact/hooks";
import type { Move, OperatingPoint, View } from "../core.ts";
import type { Analysis } from "../session/dataset.ts";
import { withModel } from "../state.ts";

export interface Live extends Analysis {
  view: View;
  point: OperatingPoint;
  change(next: (view: View) => View): void;
  /** Whether the move named a threshold. */
  move(how: Move): boolean;
}

export function useLive({ explorer, summary }: Analysis, view: View, change: Live["change"]): Live {
  const point = useMemo(() => explorer.point(view), [explorer, view]);
  const move = (how: Move): boolean => {
    let isValid = false;
    change((view) => {
      const threshold = explorer.moved(view, how);
      isValid = threshold !== null;
      return threshold ? withModel(view, view.selected, { threshold }) : view;
    });
    return isValid;
  };
  return { explorer, summary, view, point, change, move };
}
