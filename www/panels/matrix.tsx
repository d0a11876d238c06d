import type { JSX } from "preact";
import type { Cells, OperatingPoint } from "../core/core.ts";
import type { Cell } from "../state/state.ts";
import { Button, Count } from "../widgets/controls.tsx";
import { Headings } from "../widgets/table.tsx";

export const CELL_NAMES: Cells<string> = {
  tp: "true positives",
  fn: "false negatives",
  fp: "false positives",
  tn: "true negatives",
};

export const TRUE_CLASS = <span class="unseen">True class</span>;

export const sideOf = (cell?: string): string => (cell === "tp" || cell === "fn" ? "positive" : "negative");

interface Props {
  point: OperatingPoint;
  marked?: Cells<boolean>;
  /** A second matrix on the screen has a caption. */
  caption?: string;
  /** This cell's rows are listed. */
  listed?: Cell;
  onCell?(cell: Cell): void;
}

export function Matrix({ point, marked, caption, listed, onCell }: Props): JSX.Element {
  const { has_true_rows, rows, columns, cells } = point.grid;
  const longest = Math.max(...Object.values(point.counts).map((count) => count.length));

  const row = (heading: string, at: number): JSX.Element => (
    <tr key={at}>
      <th scope="row" class={has_true_rows ? sideOf(cells[at]?.[0]) : ""}>
        <span class="clipped" style={{ "--letters": heading.length }}>
          <span>{heading}</span>
        </span>
      </th>
      {(cells[at] as Cell[]).map((cell) => (
        <td
          key={cell}
          class={`${cell} ${sideOf(cell)} ${marked ? (marked[cell] ? "marked" : "ignored") : ""}`}
          style={{ "--share": point.shares[cell].toFixed(1) }}
        >
          <Count name={caption ? undefined : cell} text={point.counts[cell]} />
          <span class="word">
            {CELL_NAMES[cell]} <abbr>{cell.toUpperCase()}</abbr>
          </span>
          {onCell && (
            <Button
              aria-label={`List the ${CELL_NAMES[cell]}`}
              aria-pressed={listed && cell === listed}
              onClick={() => onCell(cell)}
            />
          )}
        </td>
      ))}
    </tr>
  );
  return (
    <table
      class={has_true_rows ? "matrix" : "matrix transposed"}
      aria-label={caption ? undefined : "Confusion matrix"}
      style={{ "--digits": longest }}
    >
      {caption && <caption class="clipped">{caption}</caption>}
      <thead>
        <Headings
          headings={[has_true_rows ? TRUE_CLASS : <span class="unseen">Prediction</span>, ...columns]}
        />
      </thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  );
}
