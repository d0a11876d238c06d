import type { JSX } from "preact";
import { withGoal } from "../state/thresholds.ts";
import { Button } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { ColumnSelect, FilterForm, filterText } from "./covariates.tsx";

/** This card says which rows are used, and which of them belong together. */
export function Filters(): JSX.Element {
  const { choices, choose, summary } = usePanel();
  const filters = choices?.filters ?? [];
  return (
    <section class="card reading" aria-label="Filter">
      <p class="options">
        <b>Keep the rows where</b>
        {filters.map((filter, at) => (
          <Button
            key={at}
            aria-label={`Remove the filter ${filterText(filter)}`}
            onClick={() => choose?.({ filters: filters.toSpliced(at, 1) })}
          >
            {filterText(filter)} ×
          </Button>
        ))}
        <FilterForm
          action="Add the filter"
          onSubmit={(filter) => choose?.({ filters: [...filters, filter] })}
        />
        <small>A bar means “or”, as in north|south. Write \| for a bar within a value.</small>
      </p>
      <p class="options">
        <b>Clusters</b>
        <ColumnSelect
          label="Clusters"
          value={summary.conditions.design.cluster}
          none="none: the rows are independent"
          prefix="rows with the same "
          onChange={(cluster) => choose?.({ cluster, independent: cluster === null })}
        />
        <small>Several rows of one patient or customer widen the intervals.</small>
      </p>
    </section>
  );
}

/** The threshold can be chosen on some rows, and is then reported on the others. */
export function ChooseOn(): JSX.Element | null {
  const { choices, choose, change } = usePanel();
  if (!choose) return null;
  const filter = choices?.choose_on;
  return (
    <p class="options">
      <span>Choose it on the rows where</span>
      {filter ? (
        <Button
          aria-label={`Stop choosing on ${filterText(filter)}`}
          onClick={() => choose({ choose_on: null })}
        >
          {filterText(filter)} ×
        </Button>
      ) : (
        <FilterForm
          action="Choose there"
          onSubmit={(choose_on) => {
            change(withGoal);
            choose({ choose_on });
          }}
        />
      )}
      <small>All other numbers are then for the other rows.</small>
    </p>
  );
}
