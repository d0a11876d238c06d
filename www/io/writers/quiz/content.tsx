// The page's preview and both formats show a question with these components.
import type { ComponentChildren, JSX } from "preact";
import type { QuizBlock, QuizNumber, QuizQuestion } from "../../../core/core.ts";
import type { Cell } from "../../../state/state.ts";

/** Each format keeps pictures in its own place, so it gives their addresses. */
export type AddressOf = (svg: string) => string;

/** A quiz system has none of our styles, so a table gets its lines from attributes. */
const LINES = { border: "1", cellpadding: "6" };

function Grid({ rows }: { rows: ComponentChildren[][] }): JSX.Element {
  const cell = (content: ComponentChildren, column: number, row: number): JSX.Element =>
    row === 0 || column === 0 ? (
      <th key={column} scope={row === 0 ? "col" : "row"}>
        {content}
      </th>
    ) : (
      <td key={column}>{content}</td>
    );
  return (
    <table {...LINES}>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>{cells.map((content, column) => cell(content, column, row))}</tr>
        ))}
      </tbody>
    </table>
  );
}

export function Block({ block, addressOf }: { block: QuizBlock; addressOf: AddressOf }): JSX.Element {
  if ("table" in block) return <Grid rows={block.table} />;
  return (
    <p>
      {"paragraph" in block ? (
        block.paragraph
      ) : (
        <img src={addressOf(block.picture.svg)} alt={block.picture.alt} />
      )}
    </p>
  );
}

interface Props {
  question: QuizQuestion;
  addressOf: AddressOf;
  /** Returns what stands in a cell of the matrix that the student fills in. */
  blank(cell: Cell, number: QuizNumber): string;
}

export function QuestionText({ question: { text, answer }, addressOf, blank }: Props): JSX.Element {
  const blanks = (...cells: Cell[]): string[] =>
    "matrix" in answer ? cells.map((cell) => blank(cell, answer.matrix[cell])) : [];
  const rows = [
    ["True class", "Predicted positive", "Predicted negative"],
    ["Positive", ...blanks("tp", "fn")],
    ["Negative", ...blanks("fp", "tn")],
  ];
  return (
    <>
      {text.map((block, at) => (
        <Block key={at} block={block} addressOf={addressOf} />
      ))}
      {"matrix" in answer && <Grid rows={rows} />}
    </>
  );
}

export function Mistakes({ number }: { number: QuizNumber }): JSX.Element {
  return (
    <ul>
      {number.mistakes.map(([value, cause]) => (
        <li key={value}>
          Did you answer {value}? {cause}
        </li>
      ))}
    </ul>
  );
}
