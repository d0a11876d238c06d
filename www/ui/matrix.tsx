// The confusion matrix, laid out as the score plot is.
import type { JSX } from "preact";
import type { Cells } from "../core.ts";
import type { Cell } from "../state.ts";
import { Count } from "./controls.tsx";
import type { Live } from "./live.ts";

export const CELL_WORDS: Cells<string> = { tp: "found", fn: "missed", fp: "false alarms", tn: "cleared" };

interface Props {
  live: Pick<Live, "summary" | "point" | "view">;
  marked?: Cells<boolean>;
  /** For a second matrix on the screen. */
  caption?: string;
  onCell?(cell: Cell): void;
}

export function Matrix({ live, marked, caption, onCell }: Props): JSX.Element {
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
          style={{ "--share": point.shares[cell].toFixed(1) }}
        >
          <Count name={caption ? undefined : cell} text={point.counts[cell]} />
          <span class="word">
            {CELL_WORDS[cell]} <abbr>{cell.toUpperCase()}</abbr>
          </span>
          {onCell && (
            <button
              type="button"
              aria-label={`List the ${CELL_WORDS[cell]} rows`}
              onClick={() => onCell(cell)}
            />
          )}
        </td>
      ))}
    </tr>
  );
  return (
    <table
      class="matrix"
      aria-label={caption ? undefined : "Confusion matrix"}
      style={{ "--digits": longest }}
    >
      {caption && <caption>{caption}</caption>}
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
