// One chip for each model, with its AUC. Many are listed best first, with a tick to draw each.
import type { JSX } from "preact";
import { withDrawn, withSelected } from "../state.ts";
import { Chart } from "./chart.tsx";
import type { Live } from "./live.ts";

const MANY = 6;

export function Models({ live }: { live: Live }): JSX.Element {
  const { summary, view } = live;
  const hasTicks = view.models.length > MANY || view.models.some(({ style }) => style === null);
  return (
    <ul class={view.models.length > MANY ? "models many" : "models"} aria-label="Models">
      {view.models.map(({ name, style }, at) => {
        const { auc, rank } = summary.models[at] ?? {};
        return (
          <li key={at} style={{ "--rank": rank }} class={at === view.selected ? "selected" : ""}>
            {hasTicks && (
              <input
                type="checkbox"
                aria-label={`Draw ${name}`}
                checked={style !== null}
                onChange={({ currentTarget }) =>
                  live.change((view) => withDrawn(view, at, currentTarget.checked))
                }
              />
            )}
            <button
              type="button"
              aria-pressed={at === view.selected}
              onClick={() => live.change((view) => withSelected(view, at))}
            >
              {style !== null && <Chart live={live} chart={{ key: style }} class="key" />}
              <span class="name">{name}</span>
              <span class="area">
                AUC <b data-value="auc">{auc?.value === null ? "undefined" : auc?.text}</b>
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
