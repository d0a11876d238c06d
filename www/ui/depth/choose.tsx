// "Choose a threshold": a goal, its costs or weights, and a metric along the threshold.
import type { JSX } from "preact";
import type { Cells, Metric } from "../../core.ts";
import { canBeAssured, withStakes } from "../../state.ts";
import { Chart } from "../chart.tsx";
import { Select } from "../controls.tsx";
import type { Live } from "../live.ts";
import { Answers, GoalSentence, useDecision, withGoal } from "./goal.tsx";
import { CellFields, WeightFields } from "./weights.tsx";

export function CostFields({ live }: { live: Live }): JSX.Element {
  return (
    <CellFields
      noun="Cost"
      values={live.view.stakes.costs as Cells<number>}
      presets={useDecision(live).cost_presets}
      onChange={(costs) => live.change((view) => withGoal(withStakes(view, { costs }), {}))}
    />
  );
}

export function Trade({ live, isFixed }: { live: Live; isFixed?: boolean }): JSX.Element {
  const { near, charted } = useDecision(live);
  const options = live.point.metrics.map(({ metric, name }): [Metric, string] => [metric, name]);
  const name = options.find(([metric]) => metric === charted)?.[1];
  return (
    <section class="card trade">
      <h2>
        {isFixed ? (
          name
        ) : (
          <Select
            label="Metric to chart"
            value={charted}
            options={options}
            onChange={(charted) => live.change((view) => ({ ...view, charted }))}
          />
        )}{" "}
        at each threshold
      </h2>
      <Chart
        live={live}
        chart="trade"
        class="wide-chart"
        label={`${name} against the threshold. ${near ?? ""} All thresholds lists the numbers.`}
      />
      {!isFixed && <p class="quiet">{near}</p>}
    </section>
  );
}

export function ChooseThreshold({ live }: { live: Live }): JSX.Element {
  const decision = useDecision(live);
  const { aim } = live.view.goal;
  return (
    <div class="columns">
      <div class="flow">
        <GoalSentence live={live} />
        {aim === "cost" && <CostFields live={live} />}
        {aim === "weighted-accuracy" && <WeightFields live={live} />}
        <Answers live={live} decision={decision} />
        {decision.assured && (
          <p class="offer">New cases may fall short of that. To be sure of it: {decision.assured}</p>
        )}
        {canBeAssured(aim) && live.view.goal.assure !== null && (
          <p class="quiet">The assurance is one-sided, so a two-sided interval may reach past the bound.</p>
        )}
        {aim === "cost" && (
          <p class="quiet">
            A negative cost is a gain. On the ROC chart, the line of equal cost touches the grey hull at the
            cheapest point.
          </p>
        )}
      </div>
      <Trade live={live} />
    </div>
  );
}
