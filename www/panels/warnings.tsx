import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ModelSummary, Warning } from "../core/core.ts";
import { withDirection, withSelected } from "../state/state.ts";
import { Button } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";

const WARNINGS_ON_SHOW = 2;
const ROW_REMEDIES: Record<string, string> = {
  splits_pooled: "Filter the rows",
  repeated_ids: "Name the clusters",
};

export function Warnings({ onFilter }: { onFilter?(): void }): JSX.Element | null {
  const { summary, settings, choose, change } = usePanel();
  const [showsAll, setShowsAll] = useState(false);
  const indexOf = (warning: Warning): number =>
    summary.models.findIndex(({ name }) => name === warning.model);
  const warnings = summary.warnings.filter((warning) => settings.models[indexOf(warning)]?.style !== null);
  if (warnings.length === 0) return null;
  const reverse = (button: HTMLElement, at: number): void => {
    const { direction_key, lower } = summary.models[at] as ModelSummary;
    change((it) => withSelected(it, at));
    choose?.((it) => withDirection(it, direction_key, !lower));
    // The button goes with its warning, so the focus moves to the control that can undo it.
    button.closest(".main")?.querySelector<HTMLElement>('[aria-label="Direction"]')?.focus();
  };
  const shown = showsAll ? warnings : warnings.slice(0, WARNINGS_ON_SHOW);
  return (
    <ul class="notice warnings" aria-label="Warnings">
      {shown.map((warning, at) => {
        const model = summary.models[indexOf(warning)];
        return (
          <li key={at}>
            {warning.message}{" "}
            {warning.code === "below_chance" && model && (
              <Button class="link" onClick={({ currentTarget }) => reverse(currentTarget, indexOf(warning))}>
                Reverse it
              </Button>
            )}{" "}
            {onFilter && ROW_REMEDIES[warning.code] && (
              <Button class="link" onClick={onFilter}>
                {ROW_REMEDIES[warning.code]}
              </Button>
            )}{" "}
            {at === shown.length - 1 && shown.length < warnings.length && (
              <Button class="link" onClick={() => setShowsAll(true)}>
                Show {warnings.length - shown.length} more
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
