import type { JSX } from "preact";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Slider } from "./slider.tsx";
import "./scores.css";

export function ScoreChart(): JSX.Element {
  const { settings, summary, point } = usePanel();
  const name = settings.models[settings.selected]?.name;
  const label = `Scores of ${name}, from ${summary.models[settings.selected]?.range}, in one lane for each class. ${point.sentence}`;
  return <Chart chart="scores" label={label} class="score-chart" />;
}

/** The slider is a sibling of the plot, so that on a phone it can stay in view while the plot scrolls away. */
export function Scores({ title, note }: { title?: string; note?: string }): JSX.Element {
  return (
    <>
      <Card title={title ?? "Scores"} note={note} class={title ? "scores invites" : "scores"}>
        <ScoreChart />
      </Card>
      <Slider />
    </>
  );
}
