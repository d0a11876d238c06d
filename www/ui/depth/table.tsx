// The confusion matrix at every threshold. Only the rows in view exist. Browsers cap an element's height, so
// the scroll bar stands for a share of the rows, and the wheel and the keys step through them exactly.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Live } from "../live.ts";

const ROWS_IN_VIEW = 11;
const ROW_PIXELS = 30;
const MOST_PIXELS = 2_000_000;
const HEADINGS = ["Threshold", "TP", "FN", "FP", "TN", "TPR", "FPR", "Precision", "Accuracy", "F1"];

export function ThresholdTable({ live }: { live: Live }): JSX.Element {
  const { explorer, view, point, summary } = live;
  const rows = (summary.models[view.selected]?.steps ?? 0) + 1;
  const lastFirst = Math.max(0, rows - ROWS_IN_VIEW);
  const travel = Math.min(lastFirst * ROW_PIXELS, MOST_PIXELS);
  const scroller = useRef<HTMLElement>(null);
  const ownScroll = useRef(-1);
  const [wanted, setWanted] = useState(0);
  const first = Math.min(wanted, lastFirst);

  const show = (row: number): void => {
    const next = Math.max(0, Math.min(row, lastFirst));
    setWanted(next);
    if (!scroller.current) return;
    scroller.current.scrollTop = lastFirst && (next / lastFirst) * travel;
    ownScroll.current = scroller.current.scrollTop;
  };
  useLayoutEffect(() => {
    const isInView = point.step >= first && point.step < first + ROWS_IN_VIEW;
    const isNext = point.step === first - 1 || point.step === first + ROWS_IN_VIEW;
    show(
      isInView ? first : isNext ? first + Math.sign(point.step - first) : point.step - (ROWS_IN_VIEW >> 1),
    );
  }, [point.step, view.selected, explorer]);

  const onScroll = ({ currentTarget: { scrollTop } }: { currentTarget: HTMLElement }): void => {
    if (scrollTop === ownScroll.current) return;
    ownScroll.current = -1;
    setWanted(scrollTop >= travel - 1 ? lastFirst : Math.round((scrollTop / travel) * lastFirst));
  };
  const onWheel = (event: WheelEvent): void => {
    const isAtEnd = event.deltaY > 0 ? first === lastFirst : first === 0;
    if (travel < MOST_PIXELS || isAtEnd || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
    event.preventDefault();
    show(first + Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) / ROW_PIXELS));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = ROWS_IN_VIEW - 1;
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: rows, Home: -rows }[
      event.key
    ];
    if (!by) return;
    event.preventDefault();
    live.move({ step: Math.max(0, point.step + by) });
  };
  return (
    <>
      <p class="quiet">
        {rows.toLocaleString("en")} thresholds of {view.models[view.selected]?.name}. Click a row, or use the
        arrow keys, to move the slider there.
      </p>
      <section
        ref={scroller}
        class="threshold-table"
        aria-label="All thresholds"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
        tabIndex={0}
        style={{ "--rows": Math.min(rows, ROWS_IN_VIEW) + 1 }}
        onScroll={onScroll}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      >
        <table aria-rowcount={rows + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {HEADINGS.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {explorer.table_rows(view, first, ROWS_IN_VIEW).map((cells, at) => (
              <tr
                key={at}
                aria-rowindex={first + at + 2}
                aria-current={first + at === point.step}
                onClick={() => live.move({ step: first + at })}
              >
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <div style={{ height: `${travel}px` }} />
      </section>
    </>
  );
}
