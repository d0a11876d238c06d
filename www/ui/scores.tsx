import type { JSX } from "preact";
import { Chart } from "./chart.tsx";
import { Switch } from "./controls.tsx";
import type { Live } from "./live.ts";
import { Slider } from "./slider.tsx";

const SCALES = [
  ["score", "By score"],
  ["rank", "By rank"],
] as const;

/** Two siblings, so that on a phone the slider can stay in view while the plot scrolls away. */
export function Scores({ live, hasScale = true }: { live: Live; hasScale?: boolean }): JSX.Element {
  const { view, summary, point } = live;
  const name = view.models[view.selected]?.name;
  const label = `Scores of ${name}, from ${summary.models[view.selected]?.range}, in one lane for each class. ${point.sentence}`;
  return (
    <>
      <section class="card scores">
        <header>
          <h2>
            Scores <small>solid = flagged</small>
          </h2>
          {hasScale && (
            <Switch
              label="Axis"
              value={view.scale}
              options={SCALES}
              onChange={(scale) => live.change((view) => ({ ...view, scale }))}
            />
          )}
        </header>
        <Chart live={live} chart="scores" label={label} class="score-chart" />
      </section>
      <Slider live={live} />
    </>
  );
}
