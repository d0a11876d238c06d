import type { ComponentChild, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ColumnPreview, FilePreview } from "../core/core.ts";
import { withOrder, withRole } from "../state/state.ts";
import { Button, LinkButton, PrimaryButton, Select } from "../widgets/controls.tsx";
import { usePager } from "../widgets/pager.tsx";
import { type Choose, usePanel } from "../widgets/panel-context.tsx";
import "./reading.css";

const ROLES = {
  label: "True label",
  score: "Score",
  prediction: "Predicted class",
  confidence: "Confidence in it",
  count: "Count",
  weight: "Weight",
  fold: "Fold",
  repeat: "Repeat",
  id: "ID",
  model: "Model name",
  unused: "Not used",
};

/** A table may have thousands of columns, such as those of an embedding. */
const PAGE_COLUMNS = 40;
const PAGE_FILES = 4;

/** A word moves one place at a time, so that the order can be set with a keyboard or a finger. */
function WordOrder({ column, choose }: { column: ColumnPreview; choose: Choose }): JSX.Element {
  const [words, setWords] = useState(column.words ?? []);
  const raise = (at: number): void => setWords(words.toSpliced(at, 2, ...words.slice(at, at + 2).reverse()));
  return (
    <p class="options word-order">
      <span>
        <b>{column.name}</b>, from lowest to highest:
      </span>
      {words.map((word, at) => (
        <span key={word}>
          <b>{word}</b>{" "}
          {at + 1 < words.length && (
            <Button aria-label={`Swap ${word} and ${words[at + 1]}`} onClick={() => raise(at)}>
              ⇄
            </Button>
          )}
        </span>
      ))}
      <PrimaryButton onClick={() => choose((choices) => withOrder(choices, column.full_name, words))}>
        Use this order
      </PrimaryButton>
    </p>
  );
}

interface Props {
  file: FilePreview;
  choose: Choose;
  inDoubt?: string[];
}

/** Shows a file's first rows, with each column's role above it and the reason for that role below. */
function Columns({ file, choose, inDoubt = [] }: Props): JSX.Element {
  const isInDoubt = ({ name, full_name }: ColumnPreview): boolean =>
    inDoubt.includes(full_name) || inDoubt.includes(name);
  const classOf = (column: ColumnPreview): string => (isInDoubt(column) ? "in-doubt" : column.role);
  const [first, pager] = usePager("columns", file.columns.length, PAGE_COLUMNS);
  // Where the columns take several pages, those that matter most come first.
  const rank = (column: ColumnPreview): number =>
    isInDoubt(column) ? -2 : ["score", "unused"].indexOf(column.role);
  const ordered = pager ? file.columns.toSorted((a, b) => rank(a) - rank(b)) : file.columns;
  const shown = ordered.slice(first, first + PAGE_COLUMNS);
  const wide = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [box, marked] = [wide.current, wide.current?.querySelector<HTMLElement>(".in-doubt")];
    if (box && marked) box.scrollLeft = marked.offsetLeft + marked.offsetWidth / 2 - box.clientWidth / 2;
  }, [inDoubt.join()]);
  const scores = file.columns.filter(({ role }) => role === "score");
  const keepOnly = (kept: ColumnPreview): void =>
    choose((choices) =>
      scores.reduce(
        (all, column) => withRole(all, column.full_name, column === kept ? "score" : "unused"),
        choices,
      ),
    );
  const heading = (column: ColumnPreview): JSX.Element => (
    <th key={column.name} scope="col" class={classOf(column)}>
      {scores.length > 2 && column.role === "score" && (
        <LinkButton aria-label={`Keep only ${column.name}`} onClick={() => keepOnly(column)}>
          Only this
        </LinkButton>
      )}
      <Select
        label={`Role of ${column.name}`}
        value={column.role}
        options={ROLES}
        waitsForEnter
        onChange={(role) => choose((choices) => withRole(choices, column.full_name, role))}
      />
      <span class="clipped">{isInDoubt(column) ? <mark>{column.name}</mark> : column.name}</span>
    </th>
  );
  const row = (title: string | number, textOf: (column: ColumnPreview) => ComponentChild): JSX.Element => (
    <tr>
      <th scope="row">{title}</th>
      {shown.map((column) => (
        <td key={column.name} class={classOf(column)}>
          {textOf(column)}
        </td>
      ))}
    </tr>
  );
  return (
    <>
      <h2>
        {file.name} <small>{file.description}</small>
      </h2>
      <div class="wide" ref={wide}>
        <table class="data preview">
          <thead>
            <tr>
              <th scope="col">{file.unit}</th>
              {shown.map(heading)}
            </tr>
          </thead>
          <tbody>{file.lines.map((line, at) => row(line, ({ cells }) => cells[at]))}</tbody>
          <tfoot>{row("why", ({ reason }) => reason)}</tfoot>
        </table>
      </div>
      {pager}
      {scores.map(
        (column) =>
          column.words && (
            <WordOrder key={`${column.name} ${column.words}`} column={column} choose={choose} />
          ),
      )}
    </>
  );
}

export function Files({ previews, ...rest }: Omit<Props, "file"> & { previews: FilePreview[] }): JSX.Element {
  const [first, pager] = usePager("files", previews.length, PAGE_FILES);
  return (
    <>
      {previews.slice(first, first + PAGE_FILES).map((file) => (
        <Columns key={file.name} file={file} {...rest} />
      ))}
      {pager}
    </>
  );
}

/** Where the roles are in doubt, the user sees them above the results, and confirms them once. */
export function ConfirmColumns({ choose }: { choose: Choose }): JSX.Element {
  const { summary, previews = [], arrange } = usePanel();
  return (
    <section class="card reading" aria-label="Check the columns">
      <p class="options">
        <span>
          <b>Are these roles right?</b> {summary.doubt}
        </span>
        <PrimaryButton onClick={() => arrange({ isConfirmed: true })}>They are right</PrimaryButton>
      </p>
      <Files previews={previews} choose={choose} />
    </section>
  );
}
