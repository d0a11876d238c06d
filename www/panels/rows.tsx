import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { RowListView, RowSelection } from "../core/core.ts";
import { download } from "../io/writers/download.ts";
import { BYTE_ORDER_MARK } from "../io/writers/tables.ts";
import type { Watch } from "../session/answers.ts";
import { CELLS } from "../state/state.ts";
import { Action } from "../widgets/action.tsx";
import { Button, Switch } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { DataTable } from "../widgets/table.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { CELL_WORDS } from "./matrix.tsx";
import type { Panel } from "./panel.ts";
import "./rows.css";

const FIRST_ROWS = 50;
const MOST_LISTED = 3200;
/** A spreadsheet holds no more rows than this. */
const MOST_SAVED = 1_000_000;

interface Listing {
  list?: RowListView;
  isDone: boolean;
  showMore(): void;
}

export function useRowList(selection?: RowSelection): Listing {
  const { query, rows, settings, baseKey } = usePanel();
  const [most, setMost] = useState(FIRST_ROWS);
  const questions = selection ? [{ row_list: { selection, most } }] : [];
  const { answers, isDone } = useAnswers(rows, questions);
  const [list] = useMemo(() => viewsOf("row_list", answers, query, settings), [answers, baseKey]);
  return { list, isDone, showMore: () => setMost(Math.min(4 * most, MOST_LISTED)) };
}

export function Listed({ label, list, isDone, showMore }: Listing & { label: string }): JSX.Element {
  const { rows = [], total = 0, headings = [] } = list ?? {};
  return (
    <div class="listed">
      <Pending isDone={isDone}>
        <DataTable label={label} headings={headings} rows={rows} />
        <p class="quiet">
          {rows.length < total && `The first ${rows.length.toLocaleString("en")} of `}
          {total.toLocaleString("en")} {total === 1 ? "row" : "rows"}.{" "}
          {rows.length < Math.min(total, MOST_LISTED) && (
            <Button class="link" onClick={showMore}>
              Show more
            </Button>
          )}
        </p>
      </Pending>
    </div>
  );
}

export const ROWS: Panel = { tab: "Rows", Content: CellRows };

function CellRows(): JSX.Element {
  const { rows, settings, point, layout, arrange } = usePanel();
  const { cell } = layout;
  const classes = { is_positive: cell === "tp" || cell === "fn", is_predicted_positive: cell.endsWith("p") };
  const selection = { cell: { model: settings.selected, step: point.step, ...classes } };
  const listing = useRowList(selection);
  const save = async ({ signal }: Watch): Promise<void> => {
    const full = await rows?.inFullBuild(signal);
    const csv = await full?.rows.query("rows_csv", settings, { selection, most: MOST_SAVED });
    download(`${cell}-rows.csv`, [BYTE_ORDER_MARK, csv ?? ""]);
  };
  const saved = (listing.list?.total ?? 0) > MOST_SAVED ? "the first million" : "them";
  const options = CELLS.map((cell) => [cell, `${CELL_WORDS[cell]} (${cell.toUpperCase()})`] as const);
  return (
    <>
      <p class="options">
        <Switch label="Cell" value={cell} options={options} onChange={(cell) => arrange({ cell })} />
        <Action text={`Save ${saved} as CSV`} run={save} />
      </p>
      <Listed label="Rows in this cell" {...listing} />
    </>
  );
}
