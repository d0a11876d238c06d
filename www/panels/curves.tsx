import type { JSX, RenderableProps } from "preact";
import { CHARTS, type ChartName, isSame } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { Button, Switch } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import "./curves.css";

export const SWITCHED = CHARTS.flatMap(([chart, , label]) => (label ? [[chart, label] as const] : []));

export function titleOf(chart: ChartName): string | undefined {
  return CHARTS.find(([name]) => name === chart)?.[1];
}

interface CurveProps {
  chart: ChartName;
  /** Only the explorer can switch between the curves, and zoom. */
  canSwitch?: boolean;
}

export function Curve({ chart, canSwitch, children }: RenderableProps<CurveProps>): JSX.Element {
  const { query, settings, layers, arrange, set } = usePanel();
  const label = `${titleOf(chart)}. ${query("describe", { chart, index: 0, settings, layers, answers: [] })}`;
  return (
    <section class="card curves">
      <header>
        <h2>{titleOf(chart)}</h2>
        {chart === "roc" && (settings.log || !isSame(settings.zoom, [0, 1])) && (
          <Button class="link" onClick={() => set({ zoom: [0, 1], log: false })}>
            Whole curve
          </Button>
        )}
        {canSwitch && (
          <Switch label="Curve" value={chart} options={SWITCHED} onChange={(curve) => arrange({ curve })} />
        )}
      </header>
      <Chart chart={chart} label={label} class="curve-chart" zooms={canSwitch && chart === "roc"} />
      {children}
    </section>
  );
}
