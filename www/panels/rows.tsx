import type { JSX } from "preact";
import type { Cells } from "../core/core.ts";
import { Card } from "../widgets/card.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { CELL_NAMES, Matrix, sideOf } from "./matrix.tsx";
import { RowPages } from "./row-pages.tsx";
import type { View } from "./view.ts";

export const ROWS: View = { title: "Rows", Content: Rows, has: ["matrix"] };

const VERBS: Cells<string> = {
  tp: "finds",
  fn: "misses",
  fp: "raises a false alarm for",
  tn: "correctly rejects",
};

/** The confusion matrix picks the cell whose rows are listed. */
function Rows(): JSX.Element {
  const { settings, summary, point, layout, arrange } = usePanel();
  const [{ cell }, model] = [layout, useQuery("short_names")[settings.selected]];
  const is_positive = sideOf(cell) === "positive";
  const classes = { is_positive, is_predicted_positive: cell.endsWith("p") };
  const selection = { cell: { model: settings.selected, step: point.step, ...classes } };
  const [total, noun] = is_positive
    ? [point.totals[0], summary.positive_noun]
    : [point.totals[1], summary.negative_noun];
  const answer = (
    <>
      <b>{model}</b> {VERBS[cell]} <b class={sideOf(cell)}>{`${point.counts[cell]} of ${total} ${noun}`}</b>{" "}
      {total === "1" ? "case" : "cases"}.
    </>
  );
  return (
    <>
      <Lead answer={answer} />
      <div class="pictures">
        <Card title="Confusion matrix" note="Select a cell" class="counts cell-picker">
          <Matrix point={point} listed={cell} onCell={(cell) => arrange({ cell })} />
        </Card>
        <Card title={`The ${CELL_NAMES[cell]}`} class="cell-rows">
          <RowPages label="Rows in this cell" selection={selection} file={`${cell}-rows.csv`} />
        </Card>
      </div>
    </>
  );
}
