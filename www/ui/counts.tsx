// The matrix with the metrics that come from it. Pointing at a metric marks its cells and shows its formula.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Metric, MetricView } from "../core.ts";
import { type Cell, withStakes } from "../state.ts";
import { NumberField, percentText } from "./controls.tsx";
import type { Live } from "./live.ts";
import { Matrix } from "./matrix.tsx";

const MAIN: Metric[] = ["tpr", "fpr", "precision", "accuracy"];

interface RowProps {
  metric: MetricView;
  isBrief: boolean;
  hasInterval: boolean;
  onPoint(metric?: Metric): void;
}

function MetricRow({ metric, isBrief, hasInterval, onPoint }: RowProps): JSX.Element {
  const point = (): void => onPoint(metric.metric);
  const leave = (): void => onPoint();
  const meaning = `${metric.counts ?? ""} ${metric.meaning}`;
  return (
    <button
      type="button"
      class="metric"
      onPointerEnter={point}
      onFocus={point}
      onClick={point}
      onPointerLeave={leave}
      onBlur={leave}
    >
      <span class="meaning" style={{ "--letters": isBrief ? 0 : meaning.length }}>
        {isBrief ? metric.name.split(",")[0] : meaning}
      </span>
      <b class={metric.value ? "value" : "value undefined"} data-value={metric.metric}>
        {metric.value ?? "undefined"}
      </b>
      {!isBrief && (
        <span class="term">
          <b>{metric.name}</b> {metric.note && <span>· {metric.note}</span>}
        </span>
      )}
      {!isBrief && hasInterval && <span class="interval">{metric.interval}</span>}
    </button>
  );
}

/** `metrics` fixes which are shown; otherwise four are, and the rest are a click away. */
export function Counts(props: {
  live: Live;
  metrics?: Metric[];
  marks?: Metric;
  onCell?(cell: Cell): void;
}): JSX.Element {
  const { live, metrics, marks, onCell } = props;
  const [pointed, setPointed] = useState<Metric>();
  const [showsAll, setShowsAll] = useState(false);
  const all = live.point.metrics;
  const chosen = metrics ?? (showsAll ? all.map(({ metric }) => metric) : MAIN);
  const shown = chosen.flatMap((name) => all.filter(({ metric }) => metric === name));
  const marked = all.find(({ metric }) => metric === (pointed ?? marks));
  const { stakes, level } = live.view;
  const hasIntervals = live.findings.intervals === true && all.some(({ interval }) => interval);
  const wilson = `${percentText(level)}% Wilson`;
  return (
    <section class={`card counts ${showsAll ? "all" : ""} ${(metrics?.length ?? 0) > 3 ? "brief" : ""}`}>
      <header>
        <h2>Confusion matrix</h2>
        {!metrics && (
          <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Fewer metrics" : "All metrics"}
          </button>
        )}
      </header>
      <Matrix live={live} marked={marked?.uses} onCell={onCell} />
      <div class="metrics">
        {shown.map((metric) => (
          <MetricRow
            key={metric.metric}
            metric={metric}
            isBrief={showsAll || (metrics?.length ?? 0) > 3}
            hasInterval={hasIntervals}
            onPoint={setPointed}
          />
        ))}
        {showsAll && (
          <span class="beta">
            β of F-beta
            <NumberField
              label="Beta"
              value={stakes.beta ?? 2}
              min={0}
              max={100}
              onChange={(beta) => live.change((view) => withStakes(view, { beta }))}
            />
          </span>
        )}
      </div>
      {shown.length > 0 && (
        <p class={marked ? "formula" : "formula idle"}>
          {marked && showsAll && (
            <b>
              {marked.counts} {marked.meaning}
              {marked.note && ` (${marked.note})`}
              {hasIntervals && marked.interval && `, ${wilson} interval ${marked.interval}`}:{" "}
            </b>
          )}
          {marked
            ? `${marked.formula} = ${marked.worked}`
            : `${hasIntervals && !showsAll ? `Ranges are ${wilson} intervals. ` : ""}Point at a metric for its formula.`}
        </p>
      )}
    </section>
  );
}
