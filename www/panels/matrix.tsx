import type { JSX } from "preact";
import type { Cells, OperatingPoint } from "../core/core.ts";
import type { Cell } from "../state/state.ts";
import { Button, Count } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Headings } from "../widgets/table.tsx";

export const CELL_WORDS: Cells<string> = { tp: "found", fn: "missed", fp: "false alarms", tn: "cleared" };

export const TRUE_CLASS = <span class="unseen">True class</span>;

interface Props {
  model: number;
  point: OperatingPoint;
  marked?: Cells<boolean>;
  /** A second matrix on the screen has a caption. */
  caption?: string;
  onCell?(cell: Cell): void;
}

/** The confusion matrix has the same layout as the score plot. */
export function Matrix({ model, point, marked, caption, onCell }: Props): JSX.Element {
  const { summary } = usePanel();
  const inOrder = <T,>(negative: T, positive: T): T[] =>
    summary.models[model]?.lower ? [positive, negative] : [negative, positive];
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
          {onCell && <Button aria-label={`List the ${CELL_WORDS[cell]} rows`} onClick={() => onCell(cell)} />}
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
        <Headings headings={[TRUE_CLASS, ...inOrder("not flagged", "flagged")]} />
      </thead>
      <tbody>
        {row("positive", summary.positive_noun, inOrder<Cell>("fn", "tp"))}
        {row("negative", summary.negative_noun, inOrder<Cell>("tn", "fp"))}
      </tbody>
    </table>
  );
}
