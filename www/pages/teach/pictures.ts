// A handout shows each panel of a step that has a chart as SVG.
import { type Answer, CHARTS, type ChartName, type Drawing } from "../../core/core.ts";
import { drawingAt } from "../../panels/scene/use-player.ts";
import type { Step } from "../learn/lesson.ts";
import { shownPanels } from "../learn/prepared.ts";
import type { Stage } from "../learn/stage.ts";
import { layersOf } from "../learn/use-stage.ts";

export interface Picture {
  svg: string;
  title: string;
  /** The description is for screen readers. */
  description: string;
  caption?: string;
}

/** A phone shows this width almost at full size, and two fit across a sheet of paper. */
const FRAME = { width: 420, height: 330, font: 14, ratio: 1, dark: false };
const HEIGHTS: Partial<Record<ChartName, number>> = {
  matrix: 220,
  class_matrix: 400,
  groups: 420,
  fall: 200,
  verdict_gains: 110,
  sweep: 400,
  area: 400,
  cost_line: 400,
  multiply: 420,
  resample: 400,
  scores: 240,
};
/** The titles of these charts are the questions of the Compare view, which a handout does not ask. */
const TITLES: Partial<Record<ChartName, string>> = {
  verdict_roc: "Both ROC curves",
  verdict_ranks: "Each case's rank by both models",
  verdict_gains: "The gain, with its interval",
};
const CHART_OF_PANEL: Record<string, ChartName> = { counts: "matrix", classes: "class_matrix" };

/** A check is drawn as it is before its answer. */
export function picturesOf(step: Step, stage: Stage, answers: Answer[]): Picture[] {
  const { query, settings, trained, lab } = stage;
  const isWaiting = step.check !== undefined;
  const layers = { ...layersOf(settings, step.panels), hides_legend: false, hides_counts: isWaiting };
  return shownPanels(step, isWaiting).flatMap((panel) => {
    const chart = CHARTS.find(({ id }) => id === (CHART_OF_PANEL[panel] ?? panel));
    if (!chart || !(stage.summary.has_positive || panel === "classes")) return [];
    const timeline = query("timeline", drawingAt(chart.id, settings, stage.time));
    const index = panel === "learning" ? (lab?.size ?? 0) : panel === "boundary" ? settings.selected : 0;
    const moment = { time: timeline?.time ?? 0, pointed: null, sketch: [], marks: step.marks ?? null };
    const drawing: Drawing = {
      chart: chart.id,
      index,
      settings,
      layers,
      answers: trained ?? answers,
      moment,
    };
    return {
      svg: query("screen_svg", drawing, { ...FRAME, height: HEIGHTS[chart.id] ?? FRAME.height }),
      title: `${TITLES[chart.id] ?? chart.title}.`,
      description: query("describe", drawing),
      caption: isWaiting ? undefined : timeline ? `${timeline.caption}. ${timeline.note ?? ""}` : undefined,
    };
  });
}
