import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { RowOrder, RowSelection } from "../core/core.ts";
import { download } from "../io/writers/download.ts";
import { BYTE_ORDER_MARK } from "../io/writers/tables.ts";
import type { Watch } from "../session/answers.ts";
import { Action } from "../widgets/action.tsx";
import { Button, LinkButton } from "../widgets/controls.tsx";
import { NumberField } from "../widgets/fields.tsx";
import { usePager } from "../widgets/pager.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { Row, Scroller } from "../widgets/table.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import "./rows.css";

const PAGE_ROWS = 100;
const PAGE_COLUMNS = 20;
/** The rows are listed again only when the slider has rested for this long. */
const REST_MS = 120;
/** A spreadsheet holds no more rows than this. */
const MOST_SAVED = 1_000_000;

/** These lengths are in characters. */
const [SHORT_TEXT, SHOWN_START, LONG_TEXT] = [40, 200, 240];

const grouped = (number: number): string => number.toLocaleString("en");

/** Returns whether a value is the first one, or has stayed the same for a moment. */
function useRest(value: string): boolean {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setRested, REST_MS, value);
    return () => clearTimeout(timer);
  }, [value]);
  return rested === value;
}

/** A long text wraps, and a very long one shows its start until it is opened. */
function LongText({ text }: { text: string }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const isCut = text.length > LONG_TEXT;
  return (
    <div class="long">
      {isCut && !isOpen ? `${text.slice(0, text.lastIndexOf(" ", SHOWN_START) + 1 || SHOWN_START)}…` : text}{" "}
      {isCut && (
        <LinkButton aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          {isOpen ? "Less" : "More"}
        </LinkButton>
      )}
    </div>
  );
}

type Props = { label: string; selection: RowSelection; file: string };

/** Lists the selected rows page by page. A click on a heading sorts by that column. */
export function RowPages({ label, selection, file }: Props): JSX.Element {
  const { query, rows, settings, baseKey } = usePanel();
  const [order, setOrder] = useState<RowOrder | null>(null);
  const key = JSON.stringify([selection, order]);
  const [paging, setPaging] = useState({ key, page: 1 });
  const page = paging.key === key ? paging.page : 1;
  const first = (page - 1) * PAGE_ROWS;
  // The headings and the pagers stay while a page is awaited, so that they keep the focus.
  const [last, setLast] = useState({ headings: [] as string[], total: 0, others: 0 });
  const [firstColumn, columnPager] = usePager("other columns", last.others, PAGE_COLUMNS);
  const columns: [number, number] = [firstColumn, PAGE_COLUMNS];
  const isAtRest = useRest(JSON.stringify(selection));
  const task = useAnswers(
    rows,
    [{ row_list: { selection, order, first, most: PAGE_ROWS, columns } }],
    isAtRest,
  );
  const [list] = useMemo(() => viewsOf("row_list", task.answers, query, settings), [task.answers, baseKey]);
  useLayoutEffect(() => list && setLast(list), [list]);
  const { headings, total, others } = list ?? last;
  const pages = Math.ceil(total / PAGE_ROWS);
  const fixed = headings.length - others;
  const shown = [...headings.entries()].filter(
    ([at]) => at < fixed || (at - fixed >= firstColumn && at - fixed < firstColumn + PAGE_COLUMNS),
  );
  const turnTo = (page: number): void => setPaging({ key, page: Math.max(1, Math.min(page, pages)) });
  const sortBy = (column: number): void => {
    const isSame = order?.column === column;
    setOrder(isSame && order.is_descending ? null : { column, is_descending: isSame });
  };
  const save = async ({ signal }: Watch): Promise<void> => {
    const csv = await rows?.query("rows_csv", settings, {
      selection,
      order,
      first: 0,
      most: MOST_SAVED,
      columns: null,
    });
    if (!signal.aborted) download(file, [BYTE_ORDER_MARK, csv ?? ""]);
  };
  const bounds = { min: 1, max: pages, is_whole: true, is_open: false };
  const direction = order?.is_descending ? "descending" : "ascending";
  return (
    <div class="listed flow">
      <p class="options spread">
        <span>
          {list && `${grouped(list.total)} ${list.total === 1 ? "row" : "rows"}, `}
          {order ? `sorted by ${headings[order.column]}.` : "the worst first."}
        </span>
        {pages > 1 && (
          <span class="options">
            <Button aria-label="Previous page" onClick={() => turnTo(page - 1)}>
              ←
            </Button>
            <span>
              Page <NumberField label="Page" value={page} bounds={bounds} onChange={turnTo} />{" "}
              {list && `of ${grouped(pages)}`}
            </span>
            <Button aria-label="Next page" onClick={() => turnTo(page + 1)}>
              →
            </Button>
          </span>
        )}
        {columnPager}
        <Action
          text={`Save ${(list?.total ?? 0) > MOST_SAVED ? "the first million" : "them"} as CSV`}
          run={save}
        />
      </p>
      <Pending task={isAtRest ? task : { ...task, share: 0 }} action="List the rows">
        <Scroller label={label}>
          <table class="data">
            <thead>
              <tr>
                {shown.map(([at, heading]) => (
                  <th key={at} scope="col" aria-sort={order?.column === at ? direction : undefined}>
                    <Button onClick={() => sortBy(at)}>{heading || "(no name)"}</Button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {list?.rows.map((cells, at) => (
                <Row
                  key={at}
                  cells={cells.map((text) =>
                    text.length > SHORT_TEXT ? <LongText key={text} text={text} /> : text,
                  )}
                />
              ))}
            </tbody>
          </table>
        </Scroller>
      </Pending>
    </div>
  );
}
