// Two models at their operating points: their matrices side by side, and the cases that only one gets right.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Hold } from "../../core.ts";
import { Select } from "../controls.tsx";
import { useAnswer } from "../later.ts";
import type { Live } from "../live.ts";
import { Matrix } from "../matrix.tsx";
import { FIRST_ROWS, Listed } from "./rows.tsx";

const HOLDS: [Hold | "", string][] = [
  ["", "their own thresholds"],
  ["fpr", "equal FPR"],
  ["tpr", "equal TPR"],
  ["flagged", "an equal share flagged"],
  ["score", "the same score"],
  ["goal", "their points for the goal"],
];

export function Matched({ live, pair }: { live: Live; pair: [number, number] }): JSX.Element {
  const { explorer, summary, rows, view } = live;
  const [most, setMost] = useState(FIRST_ROWS);
  const about = [most, pair, pair.map((model) => view.models[model])];
  const { value, isStale } = useAnswer(rows, about, (rows) => rows.ask("disagreement", view, most));
  return (
    <section class="flow">
      <h2>
        Hold the models at{" "}
        <Select
          label="Hold the models at"
          value={view.hold ?? ""}
          options={HOLDS}
          onChange={(hold) => live.change((view) => ({ ...view, hold: hold || null }))}
        />
      </h2>
      <div class="side-by-side">
        {pair.map((selected) => {
          const own = { ...view, selected };
          const point = selected === view.selected ? live.point : explorer.point(own);
          return (
            <div key={selected}>
              <Matrix
                live={{ summary, view: own, point }}
                caption={`At ${point.threshold}: ${view.models[selected]?.name}`}
              />
            </div>
          );
        })}
      </div>
      <div class="flow" aria-busy={isStale}>
        <p data-value="mcnemar">
          {value === null ? "The models are unpaired, so no case can be compared." : value?.sentence}
        </p>
        {value?.lists.map((list, side) => {
          const label = `Rows that only ${view.models[pair[side] ?? 0]?.name} gets right`;
          return (
            <details key={side}>
              <summary>{label}</summary>
              <Listed label={label} list={list} onMore={setMost} />
            </details>
          );
        })}
      </div>
    </section>
  );
}
