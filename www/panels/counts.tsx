import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { BETA, METRICS, type Metric, type MetricView } from "../core/core.ts";
import { type Cell, withParams } from "../state/state.ts";
import { Button, Toggle } from "../widgets/controls.tsx";
import { NumberField, percentText } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Matrix } from "./matrix.tsx";
import "./counts.css";

interface RowProps {
  metric: MetricView;
  isBrief: boolean;
  /** A short row leaves its counts to the headline. */
  isShort?: boolean;
  hasInterval: boolean;
  onPoint(metric?: Metric): void;
}

const meaningOf = ({ counts, meaning }: MetricView): string => `${counts ?? ""} ${meaning}`;

function MetricRow({ metric, isBrief, isShort, hasInterval, onPoint }: RowProps): JSX.Element {
  const point = (): void => onPoint(metric.metric);
  const leave = (): void => onPoint();
  // The axes beside a short row give the abbreviations.
  const name = isShort ? metric.name.split(" (")[0] : metric.name;
  const isCorrected = hasInterval && metric.corrected && metric.interval;
  return (
    <Button
      class={isCorrected && !isBrief ? "metric corrected" : "metric"}
      onPointerEnter={point}
      onFocus={point}
      onClick={point}
      onPointerLeave={leave}
      onBlur={leave}
    >
      {!isShort && (
        <span class={isBrief ? "meaning clipped" : "meaning"}>
          {isBrief ? metric.heading : meaningOf(metric)}
        </span>
      )}
      <b class={metric.value ? "value" : "value undefined"} data-value={metric.metric}>
        {metric.value ?? "undefined"}
      </b>
      {!isBrief && (
        <span class="term quiet">
          <b>{isCorrected ? metric.heading : name}</b> {metric.note && <span>· {metric.note}</span>}
        </span>
      )}
      {(!isBrief || metric.interval) && hasInterval && (
        <span class="interval">
          {isCorrected && `${metric.corrected} `}
          <span>{isCorrected ? `(${metric.interval})` : metric.interval}</span>
        </span>
      )}
    </Button>
  );
}

/** A selected metric marks its cells in the matrix and shows its formula. A short list has only the two rates. */
export function Counts({ isShort, onCell }: { isShort?: boolean; onCell?(cell: Cell): void }): JSX.Element {
  const { query, settings, point, words, layers, metrics, marks, change } = usePanel();
  const [pointed, setPointed] = useState<Metric>();
  const [showsAll, setShowsAll] = useState(false);
  const chosen = metrics ?? (showsAll ? METRICS : words.main_metrics.slice(0, isShort ? 2 : 4));
  // Only these are worded, because a drag asks for them on every frame.
  const all = query("metrics", settings, [...new Set<Metric>(["tpr", ...chosen, ...(marks ? [marks] : [])])]);
  const shown = chosen.flatMap((name) => all.filter(({ metric }) => metric === name));
  const marked = all.find(({ metric }) => metric === (pointed ?? marks));
  const { params, level } = settings;
  const setBeta = (beta: number): void => change((settings) => withParams(settings, { beta }));
  const hasIntervals = layers.intervals === true && all.some(({ interval }) => interval);
  const fixesMany = (metrics?.length ?? 0) > 3;
  const isBrief = showsAll || fixesMany;
  const letters = Math.max(...shown.map((metric) => meaningOf(metric).length));
  const switchLabel = showsAll ? "Fewer metrics" : "All metrics";
  const method = (metric?: MetricView): string => `${percentText(level)}% ${metric?.interval_name}`;
  return (
    <section class={`card counts ${showsAll ? "all" : isShort ? "short" : ""} ${fixesMany ? "brief" : ""}`}>
      <header>
        <h2>Confusion matrix</h2>
        {!metrics && <Toggle class="link" label={switchLabel} value={showsAll} onChange={setShowsAll} />}
      </header>
      <Matrix point={point} marked={marked?.uses} onCell={onCell} />
      <div class="metrics" style={{ "--letters": isBrief ? 0 : letters }}>
        {shown.map((metric) => (
          <MetricRow
            key={metric.metric}
            metric={metric}
            isBrief={isBrief}
            isShort={isShort && !showsAll}
            hasInterval={hasIntervals}
            onPoint={setPointed}
          />
        ))}
        {showsAll && (
          <span class="beta">
            β of F-beta
            <NumberField label="Beta" value={params.beta} bounds={BETA} onChange={setBeta} />
          </span>
        )}
      </div>
      {shown.length > 0 && (
        <p class={marked ? "formula" : `formula idle ${point.assumption ? "assumes" : ""}`}>
          {marked && showsAll && (
            <b>
              {marked.counts} {marked.meaning}
              {marked.note && ` (${marked.note})`}
              {hasIntervals && marked.interval && `, ${method(marked)} interval ${marked.interval}`}:{" "}
            </b>
          )}
          {marked
            ? `${marked.formula} = ${marked.worked}`
            : (point.assumption ??
              `${hasIntervals ? `Ranges are ${method(all[0])} intervals. ` : ""}${isShort && !showsAll ? "" : "Select a metric for its formula."}`)}
        </p>
      )}
    </section>
  );
}
