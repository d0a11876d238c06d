import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  headings: string[];
  rows: ComponentChildren[][];
}

export function Table({ headings, rows }: Omit<Props, "label">): JSX.Element {
  return (
    <table class="data">
      <thead>
        <Headings headings={headings} />
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <Row key={row} cells={cells} />
        ))}
      </tbody>
    </table>
  );
}

type RowProps = JSX.IntrinsicElements["tr"];

export function Headings({ headings, ...rest }: { headings: ComponentChildren[] } & RowProps): JSX.Element {
  return (
    <tr {...rest}>
      {headings.map((heading, at) => (
        <th key={at} scope="col">
          {heading}
        </th>
      ))}
    </tr>
  );
}

export function Row({ cells, ...rest }: { cells: ComponentChildren[] } & RowProps): JSX.Element {
  return (
    <tr {...rest}>
      {cells.map((cell, at) => (
        <td key={at}>{cell}</td>
      ))}
    </tr>
  );
}

/** This table scrolls by itself where it is too large, and is left out while it has no rows. */
export function DataTable({ label, ...table }: Props): JSX.Element | null {
  return table.rows.length === 0 ? null : (
    <Scroller label={label}>
      <Table {...table} />
    </Scroller>
  );
}

type RecordProps<T> = { label: string; records?: T[]; columns: { [Field in keyof T]?: string } };

/** `columns` gives the heading of each field that is shown, in order. */
export function RecordTable<T extends object>({ label, records = [], columns }: RecordProps<T>): JSX.Element {
  const rows = records.map((record) =>
    Object.keys(columns).map((field) => record[field as keyof T] as string),
  );
  return <DataTable label={label} headings={Object.values(columns) as string[]} rows={rows} />;
}

export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="wide" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
