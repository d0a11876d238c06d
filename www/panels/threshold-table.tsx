import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePanel } from "../widgets/panel-context.tsx";
import { Headings, Row } from "../widgets/table.tsx";
import "./threshold-table.css";

const ROWS_IN_VIEW = 9;
const ROW_PIXELS = 30;
const MOST_PIXELS = 2_000_000;
const HEADINGS = ["Threshold", "TP", "FN", "FP", "TN"];

/** Browsers cap an element's height, so only the rows in view are rendered, and the scroll position is scaled. */
export function ThresholdTable(): JSX.Element {
  const { query, settings, point, summary, words, move } = usePanel();
  const rows = (summary.models[settings.selected]?.steps ?? 0) + 1;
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
    if (isInView) show(first);
    else show(isNext ? first + Math.sign(point.step - first) : point.step - (ROWS_IN_VIEW >> 1));
  }, [point.step, settings.selected, query]);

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
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: rows, Home: -rows };
    const by = steps[event.key as keyof typeof steps];
    if (!by) return;
    event.preventDefault();
    move({ step: Math.max(0, point.step + by) });
  };
  return (
    <div class="flow">
      <p class="quiet">
        {rows.toLocaleString("en")} thresholds of {settings.models[settings.selected]?.name}. Select a row, or
        use the arrow keys, to move the slider there. <b>{point.assumption}</b>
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
            <Headings headings={[...HEADINGS, ...words.table_headings]} aria-rowindex={1} />
          </thead>
          <tbody>
            {query("threshold_rows", settings, first, ROWS_IN_VIEW).map((cells, at) => (
              <Row
                key={at}
                cells={cells}
                aria-rowindex={first + at + 2}
                aria-current={first + at === point.step}
                onClick={() => move({ step: first + at })}
              />
            ))}
          </tbody>
        </table>
        <div style={{ height: `${travel}px` }} />
      </section>
    </div>
  );
}
