import type { JSX } from "preact";
import type { Estimates } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { Action, copyText } from "../../widgets/action.tsx";

import { DataTable } from "../../widgets/table.tsx";

export function EstimateTable({ estimates }: { estimates?: Estimates }): JSX.Element {
  const { tables = [], note, html = "", markdown = "", latex = "" } = estimates ?? {};
  const isReady = estimates !== undefined;
  const cells = [
    ...tables.flatMap(({ title, rows }) => [title ?? [], ...rows.map((row) => row.join("\t")), ""].flat()),
    note,
  ].join("\n");
  return (
    <>
      <div class="options">
        <h3>Table</h3>
        <Action text="Copy for Word" done="Copied" isReady={isReady} run={() => copyText(cells, html)} />
        <Action text="Save Markdown" isReady={isReady} run={() => download("estimates.md", [markdown])} />
        <Action text="Save LaTeX" isReady={isReady} run={() => download("estimates.tex", [latex])} />
      </div>
      <div class="estimates">
        {tables.map(({ title, rows: [headings = [], ...rows] }) => (
          <>
            {title && <p>{title}</p>}
            <DataTable label={title ?? "Estimates"} headings={headings} rows={rows} />
          </>
        ))}
        <p class="quiet">{note}</p>
      </div>
    </>
  );
}
