import type { ComponentChildren, JSX } from "preact";
import type { Metric, View } from "../core.ts";
import type { Curve } from "../state.ts";
import { Chart } from "./chart.tsx";
import { Switch } from "./controls.tsx";
import type { Live } from "./live.ts";

const TITLES: Record<Curve, string> = {
  roc: "ROC curve",
  pr: "Precision and recall",
  trace: "ROC curve so far",
  pairs: "Pairs under the curve",
};
const OPTIONS = [
  ["roc", "ROC"],
  ["pr", "PR"],
] as const;

function describe({ explorer, findings, summary, view, point }: Live, curve: Curve): string {
  const areas = summary.models.flatMap((model, at) => {
    const area =
      curve === "pr"
        ? `average precision ${model.average_precision.text}`
        : `AUC ${model.auc.text}${findings.intervals ? `, ${explorer.auc_interval(at, view.level)}` : ""}`;
    return view.models[at]?.style === null ? [] : [`${view.models[at]?.name}: ${area}.`];
  });
  const value = (name: Metric): string =>
    point.metrics.find(({ metric }) => metric === name)?.value ?? "undefined";
  const place = curve === "pr" ? `precision ${value("precision")}` : `FPR ${value("fpr")}`;
  return `${TITLES[curve]}. ${areas.join(" ")} The selected point has TPR ${value("tpr")} and ${place}.`;
}

export const WHOLE: Pick<View, "zoom" | "log"> = { zoom: [0, 1], log: false };

export function isZoomed({ zoom: [from, to], log }: View): boolean {
  return from > 0 || to < 1 || log;
}

interface Props {
  live: Live;
  curve: Curve;
  /** Only the explorer switches and zooms. */
  onCurve?(curve: Curve): void;
  children?: ComponentChildren;
}

export function Curves({ live, curve, onCurve, children }: Props): JSX.Element {
  return (
    <section class="card curves">
      <header>
        <h2>{TITLES[curve]}</h2>
        {curve === "roc" && isZoomed(live.view) && (
          <button type="button" class="link" onClick={() => live.change((view) => ({ ...view, ...WHOLE }))}>
            Whole curve
          </button>
        )}
        {onCurve && <Switch label="Curve" value={curve} options={OPTIONS} onChange={onCurve} />}
      </header>
      <Chart
        live={live}
        chart={curve}
        label={describe(live, curve)}
        class="curve-chart"
        zooms={onCurve && curve === "roc"}
      />
      {children}
      {(curve === "trace" || curve === "pairs") && (
        <p class="caption" data-value={curve}>
          {new Map(live.explorer.facts(live.view)).get(curve)}
        </p>
      )}
    </section>
  );
}
