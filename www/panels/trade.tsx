import type { JSX } from "preact";
import { METRICS, type Metric } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { Select } from "../widgets/controls.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";

export function Trade({ canPick }: { canPick?: boolean }): JSX.Element {
  const { query, settings, set } = usePanel();
  const { near, charted } = useQuery("decision");
  const metrics = query("metrics", settings, METRICS);
  const options = metrics.map(({ metric, name }) => [metric, name] as const);
  const name = options.find(([metric]) => metric === charted)?.[1];
  const pick = (charted: Metric): void => set({ charted });
  const picker = <Select label="Metric to chart" value={charted} options={options} onChange={pick} />;
  const label = `${name} against the threshold. ${near ?? ""} The table of all thresholds has the numbers.`;
  return (
    <section class="card trade">
      <h2 class="sentence">{canPick ? picker : name} at each threshold</h2>
      <Chart chart="trade" class="wide-chart" label={label} />
      {canPick && <p class="quiet">{near}</p>}
    </section>
  );
}
