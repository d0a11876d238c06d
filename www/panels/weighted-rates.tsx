import type { JSX } from "preact";
import { percentText } from "../widgets/fields.tsx";
import { usePanel, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { DataTable } from "../widgets/table.tsx";

/** Weighted rows have no other intervals for their rates. */
export function WeightedRates(): JSX.Element | null {
  const [{ summary, settings, tasks }, [found]] = [usePanel(), useViews("weighted_rates")];
  const rows = found?.rows.map(({ name, value, interval }) => [name, value, interval]) ?? [];
  const headings = ["Weighted rate", "Value", `${percentText(settings.level)}% bootstrap interval`];
  return summary.models[settings.selected]?.has_weights ? (
    <Pending task={tasks?.weighted_rates} action="Find the rates' intervals" refused="There are no intervals">
      <DataTable label="Intervals of the weighted rates" headings={headings} rows={rows} />
    </Pending>
  ) : null;
}
