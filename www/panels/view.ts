import type { ComponentChildren } from "preact";
import type { ChartLayers, ChartName, Settings } from "../core/core.ts";
import type { Layout, State } from "../state/state.ts";
import type { PanelInput } from "../widgets/panel-context.tsx";
import type { AnalysisName } from "../widgets/use-answers.ts";

export interface View {
  title: string;
  /** The content is the answer in a `Lead`, and then the pictures. */
  Content(): ComponentChildren;
  /** These are the `Details` at the foot of the view. */
  More?(): ComponentChildren;
  /** The content has these panels itself, so nothing around it repeats them. */
  has?: ("rule" | "scores" | "matrix" | "roc")[];
  /** The view shows these analyses. Each starts by itself if its value is true, and otherwise has a button. */
  analyses?(layout: Layout, isQuick: boolean): Partial<Record<AnalysisName, boolean>>;
  /** Opening the view asks for its analysis, which a report then includes. */
  onOpen?(settings: Settings): Settings;
  /** The charts add these layers while the view is open. */
  layers?(state: State): ChartLayers;
  /** A lesson may show these of the view's charts. */
  lessonCharts?: Partial<Record<ChartName, LessonChart>>;
}

export interface LessonChart {
  fits(data: Pick<PanelInput, "query" | "summary" | "settings">): boolean;
  /** A lesson is refused if its own data do not fit. This text names the data that would. */
  wanted?: string;
  /** The chart draws the answers to this question, so its data must keep their rows. */
  question?: AnalysisName;
  /** This wraps the step's panels where the user's file does not fit. */
  Remedy(props: { children: ComponentChildren }): ComponentChildren;
}
