// The name and the size of each chart as a figure. The page and the command write the same ones.
import type { Chart, Frame } from "../core.ts";

export type Medium = "paper" | "slide";

/** 300 dots for each inch, which is 96 CSS pixels. */
export const PRINT_RATIO = 300 / 96;

const FIGURES: Record<string, [title: string, isSquare?: boolean]> = {
  roc: ["ROC curve", true],
  pr: ["Precision and recall", true],
  trace: ["ROC curve so far", true],
  pairs: ["Pairs under the curve", true],
  scores: ["Scores"],
  matrix: ["Confusion matrix"],
  difference: ["Difference in TPR"],
  trade: ["Metric at each threshold"],
  held_out: ["Held-out values"],
  class_matrix: ["Confusion matrix of all classes", true],
  class_curves: ["Each class against the rest", true],
  splits: ["Which rows go where"],
  accuracies: ["Estimates of accuracy"],
  recalls: ["Estimates of recall"],
  learning: ["Learning curve"],
};

export function figureOf(
  chart: Chart,
  medium: Medium = "paper",
): { name: string; title: string; frame: Frame } {
  const [kind = "", number = 0] = typeof chart === "string" ? [chart] : (Object.entries(chart)[0] ?? []);
  const [title = kind, isSquare] = FIGURES[kind] ?? [];
  const suffix = kind.startsWith("class") && number > 0 ? ` ${number + 1}` : "";
  const [width, height, font] =
    medium === "paper"
      ? isSquare
        ? [480, 528, 13]
        : [576, 384, 13]
      : isSquare
        ? [672, 720, 21]
        : [1056, 624, 22];
  const name = `${kind}${suffix}`.replace(/[_ ]/g, "-");
  return { name, title: title + suffix, frame: { width, height, font, ratio: 1, dark: false } };
}
