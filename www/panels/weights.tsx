import type { JSX } from "preact";
import { type Cells, COST, COST_PRESETS, type ColumnPreview, WEIGHT, WEIGHT_PRESETS } from "../core/core.ts";
import { CELLS, type Cell, withParams } from "../state/state.ts";
import { withGoal } from "../state/thresholds.ts";
import { Button } from "../widgets/controls.tsx";
import { NumberField } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Table } from "../widgets/table.tsx";
import { ColumnSelect, useColumns } from "./covariates.tsx";
import { CELL_NAMES } from "./matrix.tsx";
import "./weights.css";

const PARAMS = {
  weights: { noun: "Weight", presets: WEIGHT_PRESETS, bounds: WEIGHT },
  costs: { noun: "Cost", presets: COST_PRESETS, bounds: COST },
};

type Param = keyof typeof PARAMS;

function useSetCells(param: Param): (cells: Cells<number>) => void {
  const { change } = usePanel();
  return (cells) =>
    change((settings) => withParams(param === "costs" ? withGoal(settings) : settings, { [param]: cells }));
}

/** No preset is in force while a column overrules one of its values. */
export function Presets({ param, isOverruled }: { param: Param; isOverruled?: boolean }): JSX.Element {
  const [values, onChange] = [usePanel().settings.params[param], useSetCells(param)];
  return (
    <p class="options presets">
      {PARAMS[param].presets.map(([name, preset]) => (
        <Button
          key={name}
          aria-pressed={!isOverruled && CELLS.every((cell) => preset[cell] === values[cell])}
          onClick={() => onChange(preset)}
        >
          {name}
        </Button>
      ))}
    </p>
  );
}

/** The four fields have the same layout as the confusion matrix. */
export function CellFields({ param }: { param: Param }): JSX.Element {
  const { settings, point, choices, choose, change } = usePanel();
  const columns = { tp: null, fn: null, fp: null, tn: null, ...(param === "costs" && choices?.cost_columns) };
  const fits = ({ is_numeric, role }: ColumnPreview): boolean =>
    is_numeric && (role === "score" || role === "unused");
  const canUseColumns = useColumns().filter(fits).length > 1 && param === "costs" && choose;
  const setColumn = (cell: Cell, column: string | null): void => {
    change(withGoal);
    choose?.((choices) => ({ ...choices, cost_columns: { ...columns, [cell]: column } }));
  };
  const [{ noun, bounds }, values, onChange] = [PARAMS[param], settings.params[param], useSetCells(param)];
  return (
    <>
      <Presets param={param} isOverruled={CELLS.some((cell) => columns[cell])} />
      <div class="cell-fields">
        {(point.grid.cells.flat() as Cell[]).map((cell) => (
          <span key={cell} class={`options spread ${cell}`}>
            <span>
              {CELL_NAMES[cell]} <b>{cell.toUpperCase()}</b>
            </span>
            {canUseColumns && (
              <ColumnSelect
                label={`Column of costs of ${cell.toUpperCase()}`}
                value={columns[cell]}
                none="a fixed cost"
                prefix="its "
                fits={fits}
                onChange={(column) => setColumn(cell, column)}
              />
            )}
            {!columns[cell] && (
              <NumberField
                label={`${noun} of ${cell.toUpperCase()}`}
                value={values[cell]}
                bounds={bounds}
                onChange={(value) => onChange({ ...values, [cell]: value })}
              />
            )}
          </span>
        ))}
      </div>
    </>
  );
}

export function Costs(): JSX.Element {
  return (
    <section class="card flow weights">
      <h2>What each outcome costs</h2>
      <CellFields param="costs" />
    </section>
  );
}

export function Weights(): JSX.Element {
  const { query, settings } = usePanel();
  const [metric] = query("metrics", settings, ["weighted_accuracy"]);
  const fraction = (text = ""): JSX.Element => (
    <span class="fraction">
      {text.split(" / ").map((side, at) => (
        <span key={at}>
          {at > 0 && <span class="unseen">over</span>}
          {side.slice(1, -1)}
        </span>
      ))}
    </span>
  );
  return (
    <section class="card flow weights">
      <h2>A weight for each cell</h2>
      <CellFields param="weights" />
      <p class="options equation">{fraction(metric?.formula)}</p>
      <p class="options equation">
        = {fraction(metric?.worked)} ={" "}
        <b data-value="weighted">{metric?.value ?? `undefined: ${metric?.note}`}</b>{" "}
        {metric?.value && metric.note}
      </p>
    </section>
  );
}

export function Slips(): JSX.Element {
  const { query, settings } = usePanel();
  const rows = query("slips", settings).map((slip) => [slip.claim, slip.gives, slip.correction, slip.right]);
  return (
    <section class="card flow slips">
      <h2>Common mistakes, at this threshold</h2>
      <Table headings={["Wrong", "gives", "Right", "gives"]} rows={rows} />
    </section>
  );
}
