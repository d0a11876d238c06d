// The rows behind a cell of the matrix.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RowList } from "../../core.ts";
import { BYTE_ORDER_MARK } from "../../formats/tables.ts";
import { CELLS, type Cell } from "../../state.ts";
import { DataTable, Switch } from "../controls.tsx";
import { download } from "../download.ts";
import { useAnswer } from "../later.ts";
import type { Live } from "../live.ts";
import { CELL_WORDS } from "../matrix.tsx";

export const FIRST_ROWS = 50;
const MOST_LISTED = 3200;
/** A spreadsheet holds no more. */
const MOST_SAVED = 1_000_000;

export function Listed({
  label,
  list,
  onMore,
}: {
  label: string;
  list: RowList;
  onMore(most: number): void;
}): JSX.Element {
  const { rows, total, headings } = list;
  return (
    <div class="listed">
      <DataTable label={label} headings={headings} rows={rows} />
      <p class="quiet">
        {rows.length < total && `The first ${rows.length.toLocaleString("en")} of `}
        {total.toLocaleString("en")} {total === 1 ? "row" : "rows"}.{" "}
        {rows.length < Math.min(total, MOST_LISTED) && (
          <button type="button" class="link" onClick={() => onMore(4 * rows.length)}>
            Show more
          </button>
        )}
      </p>
    </div>
  );
}

export function CellRows({
  live,
  cell,
  onCell,
}: {
  live: Live;
  cell: Cell;
  onCell(cell: Cell): void;
}): JSX.Element {
  const { rows, view, point } = live;
  const [most, setMost] = useState(FIRST_ROWS);
  const [isPositive, isFlagged] = [cell === "tp" || cell === "fn", cell === "tp" || cell === "fp"];
  const about = [cell, most, view.selected, point.step, view.models[view.selected]?.name];
  const { value, isStale } = useAnswer(rows, about, (rows) =>
    rows.ask("in_cell", view, isPositive, isFlagged, most),
  );
  const save = async (): Promise<void> => {
    if (rows)
      download(`${cell}-rows.csv`, [
        BYTE_ORDER_MARK,
        await rows.ask("in_cell_csv", view, isPositive, isFlagged, MOST_SAVED),
      ]);
  };
  return (
    <>
      <p class="options">
        <Switch
          label="Cell"
          value={cell}
          options={CELLS.map((cell) => [cell, `${CELL_WORDS[cell]} (${cell.toUpperCase()})`])}
          onChange={onCell}
        />
        <button type="button" onClick={save}>
          Save {(value?.total ?? 0) > MOST_SAVED ? "the first million" : "them"} as CSV
        </button>
      </p>
      <div aria-busy={isStale}>
        {value && <Listed label="Rows in this cell" list={value} onMore={setMost} />}
      </div>
    </>
  );
}
