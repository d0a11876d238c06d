import type { JSX } from "preact";
import { percentText } from "../widgets/fields.tsx";
import { usePanel, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { RecordTable } from "../widgets/table.tsx";

/** Weighted rows have no other intervals for their rates. */
export function WeightedRates(): JSX.Element | null {
  const [{ summary, settings, tasks }, [found]] = [usePanel(), useViews("weighted_rates")];
  const interval = `${percentText(settings.level)}% bootstrap interval`;
  const columns = { name: "Weighted rate", value: "Value", interval };
  return summary.models[settings.selected]?.has_weights ? (
    <Pending task={tasks?.weighted_rates} action="Find the rates' intervals" refused="There are no intervals">
      <RecordTable label="Intervals of the weighted rates" records={found?.rows} columns={columns} />
    </Pending>
  ) : null;
}
