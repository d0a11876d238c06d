import type { JSX } from "preact";
import { Chart } from "../widgets/chart.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Slider } from "./slider.tsx";
import "./scores.css";

/** The slider is a sibling of the plot, so that on a phone it can stay in view while the plot scrolls away. */
export function Scores(): JSX.Element {
  const { settings, summary, point } = usePanel();
  const name = settings.models[settings.selected]?.name;
  const label = `Scores of ${name}, from ${summary.models[settings.selected]?.range}, in one lane for each class. ${point.sentence}`;
  return (
    <>
      <section class="card scores">
        <header>
          <h2>Scores</h2>
        </header>
        <Chart chart="scores" label={label} class="score-chart" />
      </section>
      <Slider />
    </>
  );
}
