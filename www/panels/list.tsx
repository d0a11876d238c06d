// The explorer's tabs and the lessons both pick from this list. Links hold the ids of tabs, so those are fixed.
import type { Layout } from "../state/state.ts";
import { CALIBRATION } from "./calibration.tsx";
import { CHOOSE } from "./choose.tsx";
import { COMPARE } from "./compare.tsx";
import { Counts } from "./counts.tsx";
import { GROUPS } from "./groups.tsx";
import type { Panel } from "./panel.ts";
import { ROWS } from "./rows.tsx";
import { THRESHOLDS } from "./thresholds.tsx";
import { Trade } from "./trade.tsx";
import { VALIDATE } from "./validate.tsx";
import { Costs, Slips } from "./weights.tsx";

export const PANELS: Record<string, Panel> = {
  choose: CHOOSE,
  hold: VALIDATE,
  compare: COMPARE,
  calibration: CALIBRATION,
  groups: GROUPS,
  rows: ROWS,
  table: THRESHOLDS,
  counts: { Content: Counts },
  costs: { Content: Costs },
  slips: { Content: Slips },
  trade: { Content: Trade },
};

/** Weighted accuracy is a section of the first tab, and links name it as if it were a tab. */
export function openTab({ tab }: Layout): string | null {
  return tab === "weights" ? "choose" : tab;
}
