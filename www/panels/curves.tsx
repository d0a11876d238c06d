import type { JSX, RenderableProps } from "preact";
import { CHARTS, type ChartName, isSame, type Settings } from "../core/core.ts";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { LinkButton, Select, Switch } from "../widgets/controls.tsx";
import { Unmoved, usePanel } from "../widgets/panel-context.tsx";
import "./curves.css";

export const SWITCHED = CHARTS.flatMap(({ id, switch_label }) =>
  switch_label ? [[id, switch_label] as const] : [],
);

export const ROC_TITLE = "Receiver operating characteristic (ROC)";
/** The first example's title goes on with these words. */
export const ROC_NOTE = "shows every trade";

export function titleOf(chart: ChartName): string | undefined {
  return CHARTS.find(({ id }) => id === chart)?.title;
}

const isZoomed = ({ log, zoom }: Settings): boolean => log || !isSame(zoom, [0, 1]);

function Zoom(): JSX.Element {
  const { settings, words, set } = usePanel();
  const options = [
    ["", "Zoom"],
    ...["0.2", "0.05", "0.01"].map((to) => [to, `${words.fpr} up to ${to}`] as const),
    ["log", "Log axis"],
  ] as const;
  const zoom = (to: string): void =>
    void (to && set(to === "log" ? { log: true } : { zoom: [0, Number(to)] }));
  return (
    <span class="options settings zoom">
      {isZoomed(settings) && (
        <LinkButton onClick={() => set({ zoom: [0, 1], log: false })}>Whole curve</LinkButton>
      )}
      <Select label="Zoom" value="" isMenu options={options} onChange={zoom} />
    </span>
  );
}

interface CurveProps {
  chart: ChartName;
  /** Only the explorer can switch between the curves, and zoom. */
  canSwitch?: boolean;
  canZoom?: boolean;
  /** The opening screen lists only the three usual curves. */
  isShort?: boolean;
  /** This replaces the description, which would give away an exercise's answer. */
  label?: string;
}

export function Curve(props: RenderableProps<CurveProps>): JSX.Element {
  const { chart, canSwitch, canZoom = canSwitch && chart === "roc", isShort, children } = props;
  const { query, settings, layers, arrange } = usePanel();
  const note =
    canZoom &&
    (canSwitch ? (
      isShort && ROC_NOTE
    ) : (
      <Unmoved>
        <Zoom />
      </Unmoved>
    ));
  const label =
    props.label ??
    `${titleOf(chart)}. ${query("describe", { chart, index: 0, settings, layers, answers: [] })}`;
  return (
    <Card class="curves" title={canSwitch && chart === "roc" ? ROC_TITLE : titleOf(chart)} note={note}>
      <Chart chart={chart} label={label} class="curve-chart" zooms={canZoom} />
      {children}
      {canSwitch && (
        <Unmoved>
          <footer class="options spread">
            <Switch
              label="Curve"
              value={chart}
              options={SWITCHED.slice(0, isShort ? 3 : undefined)}
              onChange={(curve) => arrange({ curve })}
            />
            {canZoom && (!isShort || isZoomed(settings)) && <Zoom />}
          </footer>
        </Unmoved>
      )}
    </Card>
  );
}
