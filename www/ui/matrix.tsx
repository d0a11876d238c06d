// The confusion matrix, laid out as the score plot is.
import type { JSX } from "preact";
import type { Cells } from "../core.ts";
import { Count } from "./controls.tsx";
import type { Live } from "./live.ts";

export type Cell = keyof Cells<unknown>;

export const CELL_WORDS: Cells<string> = { tp: "found", fn: "missed", fp: "false alarms", tn: "cleared" };

export function Matrix({ live, marked }: { live: Live; marked?: Cells<boolean> }): JSX.Element {
  const { summary, point, view } = live;
  const inOrder = <T,>(spared: T, flagged: T): T[] =>
    summary.models[view.selected]?.lower ? [flagged, spared] : [spared, flagged];
  const longest = Math.max(...Object.values(point.counts).map((count) => count.length));
  const row = (side: string, noun: string, cells: Cell[]): JSX.Element => (
    <tr class={side}>
      <th scope="row">
        <span style={{ "--letters": noun.length }}>
          <span>{noun}</span>
        </span>
      </th>
      {cells.map((cell) => (
        <td
          key={cell}
          class={`${cell} ${marked ? (marked[cell] ? "marked" : "ignored") : ""}`}
          style={{ "--share": point.shares[cell] }}
        >
          <Count name={cell} text={point.counts[cell]} />
          <span class="word">
            {CELL_WORDS[cell]} <abbr>{cell.toUpperCase()}</abbr>
          </span>
        </td>
      ))}
    </tr>
  );
  return (
    <table class="matrix" aria-label="Confusion matrix" style={{ "--digits": longest }}>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">True class</span>
          </th>
          {inOrder("not flagged", "flagged").map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row("positive", summary.positive_noun, inOrder<Cell>("fn", "tp"))}
        {row("negative", summary.negative_noun, inOrder<Cell>("tn", "fp"))}
      </tbody>
    </table>
  );
}
