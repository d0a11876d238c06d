import type { JSX } from "preact";
import { Chart } from "../widgets/chart.tsx";
import { binding, Switch } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Slider } from "./slider.tsx";
import "./scores.css";

const SCALES = [
  ["score", "By score"],
  ["rank", "By rank"],
] as const;

/** The slider is a sibling of the plot, so that on a phone it can stay in view while the plot scrolls away. */
export function Scores(): JSX.Element {
  const { settings, summary, point, choose, set } = usePanel();
  const bind = binding(settings, set);
  const name = settings.models[settings.selected]?.name;
  const label = `Scores of ${name}, from ${summary.models[settings.selected]?.range}, in one lane for each class. ${point.sentence}`;
  return (
    <>
      <section class="card scores">
        <header>
          <h2>
            Scores <small>solid = flagged</small>
          </h2>
          {choose && <Switch label="Axis" options={SCALES} {...bind("scale")} />}
        </header>
        <Chart chart="scores" label={label} class="score-chart" />
      </section>
      <Slider />
    </>
  );
}
