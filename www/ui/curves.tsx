import type { JSX } from "preact";
import type { Metric } from "../core.ts";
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

function describe({ summary, view, point }: Live, curve: Curve): string {
  const areas = summary.models.flatMap((model, at) => {
    const area =
      curve === "pr" ? `average precision ${model.average_precision.text}` : `AUC ${model.auc.text}`;
    return view.models[at]?.style === null ? [] : [`${view.models[at]?.name}: ${area}.`];
  });
  const value = (name: Metric): string =>
    point.metrics.find(({ metric }) => metric === name)?.value ?? "undefined";
  const place = curve === "pr" ? `precision ${value("precision")}` : `FPR ${value("fpr")}`;
  return `${TITLES[curve]}. ${areas.join(" ")} The selected point has TPR ${value("tpr")} and ${place}.`;
}

export function Curves(props: { live: Live; curve: Curve; onCurve?(curve: Curve): void }): JSX.Element {
  const { live, curve, onCurve } = props;
  return (
    <section class="card curves">
      <header>
        <h2>{TITLES[curve]}</h2>
        {onCurve && <Switch label="Curve" value={curve} options={OPTIONS} onChange={onCurve} />}
      </header>
      <Chart live={live} chart={curve} label={describe(live, curve)} class="curve-chart" />
      {(curve === "trace" || curve === "pairs") && (
        <p class="caption" data-value={curve}>
          {new Map(live.explorer.facts(live.view)).get(curve)}
        </p>
      )}
    </section>
  );
}
