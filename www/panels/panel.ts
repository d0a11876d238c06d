import type { ComponentChildren } from "preact";
import type { ChartLayers } from "../core/core.ts";
import type { Layout, State } from "../state/state.ts";
import type { AnalysisName } from "../widgets/use-answers.ts";

export interface Panel {
  Content(props: object): ComponentChildren;
  /** A panel with this title is offered as a tab of the explorer. */
  tab?: string;
  /** The panel shows these analyses. Each starts by itself if its value is true, and otherwise has a button. */
  analyses?(layout: Layout, isQuick: boolean): Partial<Record<AnalysisName, boolean>>;
  /** The charts add these layers while the panel's tab is open. */
  layers?(state: State): ChartLayers;
}
