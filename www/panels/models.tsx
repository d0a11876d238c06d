import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { FEW_MODELS } from "../core/core.ts";
import { withRole, withSelected, withVisible } from "../state/state.ts";
import { Chart } from "../widgets/chart.tsx";
import { Button, Select } from "../widgets/controls.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import "./models.css";

/** Lists each model with its AUC. Many are listed best first, each with a checkbox.
 * The list selects a model only where no rule is shown, which would do so too. */
export function Models({ canSelect, spellsOut }: { canSelect?: boolean; spellsOut?: boolean }): JSX.Element {
  const { summary, settings, layers, change, choose } = usePanel();
  const [names, intervals] = [useQuery("short_names"), useQuery("auc_intervals")];
  const isMany = settings.models.length > FEW_MODELS;
  const hasHidden = settings.models.some(({ style }) => style === null);
  // The checkboxes stay once the last one is ticked, so that it can be cleared again.
  const hadHidden = useMemo(() => hasHidden, [summary]);
  const hasCheckboxes = isMany || hasHidden || hadHidden;
  const bestFirst = useMemo(
    () => summary.models.map(({ auc }) => auc.value ?? -1).sort((a, b) => b - a),
    [summary],
  );
  return (
    <ul class={isMany ? "models many" : "models"} aria-label="Models">
      {spellsOut && <li class="area">Area under the curve:</li>}
      {settings.models.map(({ name, style }, at) => {
        const auc = summary.models[at]?.auc;
        const rank = bestFirst.indexOf(auc?.value ?? -1);
        const entry = (
          <>
            {style !== null && <Chart chart="key" index={at} class="key" />}
            <span class="name clipped" title={name}>
              {names[at]}
            </span>
            <span class="area">
              AUC <b data-value="auc">{auc?.value === null ? "undefined" : auc?.text}</b>{" "}
              {layers.intervals && !isMany && <small>{intervals[at]}</small>}
            </span>
          </>
        );
        return (
          <li key={at} style={{ "--rank": rank }} class={at === settings.selected ? "selected" : ""}>
            {hasCheckboxes && (
              <input
                type="checkbox"
                aria-label={`Draw ${name}`}
                checked={style !== null}
                onChange={({ currentTarget }) =>
                  change((settings) => withVisible(settings, at, currentTarget.checked))
                }
              />
            )}
            {canSelect ? (
              <Button
                aria-pressed={at === settings.selected}
                onClick={() => change((settings) => withSelected(settings, at))}
              >
                {entry}
              </Button>
            ) : (
              entry
            )}
          </li>
        );
      })}
      {choose && summary.features.length > 0 && (
        <li>
          <Select
            label="Add a feature as a model"
            isMenu
            value=""
            options={[["", "Add a feature…"], ...summary.features.map((name) => [name, name] as const)]}
            onChange={(name) => name && choose((choices) => withRole(choices, name, "score"))}
          />
        </li>
      )}
    </ul>
  );
}
