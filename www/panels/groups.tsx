import type { ComponentChildren, JSX } from "preact";
import type { GroupsView, GroupTable } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { Button, Details, Select } from "../widgets/controls.tsx";
import { Field } from "../widgets/fields.tsx";
import { liveView, Unmoved, usePanel } from "../widgets/panel-context.tsx";
import { DataTable } from "../widgets/table.tsx";
import { ColumnSelect, PERIODS, splitCut, useColumns } from "./covariates.tsx";
import type { LessonChart, Panel } from "./panel.ts";
import "./groups.css";

const NEEDS_GROUPS: LessonChart = {
  fits: ({ summary }) => summary.conditions.groups !== null,
  wanted: "the example loans, or your own data with a group",
  Remedy: Groups,
};

export const GROUPS: Panel = {
  tab: "Groups",
  Content: Groups,
  lessonCharts: { groups: NEEDS_GROUPS, group_roc: NEEDS_GROUPS },
};

function GroupColumn({ at }: { at: number }): JSX.Element {
  const [{ choices, choose, setOwn }, columns] = [usePanel(), useColumns()];
  const groups = choices?.groups ?? [];
  const [name, cut] = splitCut(groups[at], columns);
  const column = columns.find((column) => column.name === name);
  const change = (name: string | null, cut = ""): undefined => {
    const entry = name ? [cut ? `${name}:${cut}` : name] : [];
    setOwn("groups", { reference: null });
    choose?.((choices) => ({ ...choices, groups: groups.toSpliced(at, 1, ...entry) }));
  };
  return (
    <span>
      {at === 0 ? "Group by " : "and "}
      <ColumnSelect
        label={at === 0 ? "Group by" : `Group ${at + 1}`}
        value={name}
        none={at === 0 ? "choose a column" : "nothing else"}
        onChange={change}
      />{" "}
      {column?.is_date && (
        <Select
          label={`Period of ${name}`}
          value={cut}
          options={[["", "by a fitting period"], ...PERIODS]}
          onChange={(cut) => change(name, cut)}
        />
      )}
      {column?.is_numeric && (
        <>
          cut at{" "}
          <Field
            label={`Cut ${name} at`}
            class="cuts"
            placeholder="such as 40,65"
            value={cut}
            onCommit={(cut) => change(name, cut.replaceAll(":", "").trim())}
          />
        </>
      )}
    </span>
  );
}

function cells({ rows }: GroupTable): ComponentChildren[][] {
  return rows.map((row) =>
    row.map(({ estimate, interval }) => (
      <>
        {estimate} {interval && <small>({interval})</small>}
      </>
    )),
  );
}

function Results({ found }: { found: GroupsView }): JSX.Element {
  const { findings, rates, differences, notes, is_over_time, has_probabilities } = found;
  const rows = Math.min(20, rates.rows.length - 1);
  return (
    <>
      <ul class="answers" data-value="groups">
        {findings.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ul>
      {is_over_time ? (
        <Chart chart="group_trend" class="tall-chart" label="The rates over time." />
      ) : (
        <div style={{ "--rows": rows }}>
          <Chart
            chart="groups"
            class="dot-plot"
            label="Each group's rates and intervals. The table has the numbers."
          />
        </div>
      )}
      <DataTable label="Groups" headings={rates.headings} rows={cells(rates)} />
      <DataTable label="Differences and ratios" headings={differences.headings} rows={cells(differences)} />
      <p class="quiet">
        {notes.join(" ")} Which differences matter is a question of use, and no number here shows that a model
        is fair.
      </p>
      <Details
        summary={has_probabilities ? "Each group's ROC curve and calibration" : "Each group's ROC curve"}
      >
        <div class="columns">
          <Chart chart="group_roc" class="tall-chart" label="Each group's ROC curve." />
          {has_probabilities && (
            <Chart chart="group_calibration" class="tall-chart" label="Each group's calibration." />
          )}
        </div>
      </Details>
    </>
  );
}

function Groups(): JSX.Element {
  const [{ query, settings, choices, choose, setOwn }, columns] = [usePanel(), useColumns()];
  const [found, groups] = [liveView("groups", { query, settings }), choices?.groups ?? []];
  const likely = columns.filter(
    (column) => column.role === "unused" && (column.is_date || column.values.length > 1),
  );
  return (
    <>
      {choose && (
        <p class="options">
          <Unmoved>
            {[...groups, ""].map((_, at) => (
              <GroupColumn key={at} at={at} />
            ))}
          </Unmoved>
          {found?.reference && (
            <span>
              Reference{" "}
              <Select
                label="Reference group"
                value={found.reference}
                options={found.names.map((name) => [name, name])}
                onChange={(reference) => setOwn("groups", { reference })}
              />
            </span>
          )}
        </p>
      )}
      {found ? (
        <Results found={found} />
      ) : (
        <p class="options">
          <span>
            For whom does it work? Any column can divide the cases into groups that share the threshold.
          </span>
          {likely.slice(0, 6).map(({ name }) => (
            <Button key={name} onClick={() => choose?.({ groups: [name] })}>
              By {name}
            </Button>
          ))}
        </p>
      )}
    </>
  );
}
