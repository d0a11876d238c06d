import type { JSX } from "preact";
import type { GroupsView, GroupTable, Query, Settings } from "../core/core.ts";
import { EXAMPLES } from "../samples/examples.ts";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { Button, Select } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { Field } from "../widgets/fields.tsx";
import { Lead } from "../widgets/lead.tsx";
import { liveView, Unmoved, usePanel } from "../widgets/panel-context.tsx";
import { DataTable } from "../widgets/table.tsx";
import { ColumnSelect, PERIODS, splitCut, useColumns, useLikelyGroups } from "./covariates.tsx";
import { Slices } from "./slices/slices.tsx";
import type { LessonChart, View } from "./view.ts";
import "./groups.css";

const NEEDS_GROUPS: LessonChart = {
  fits: ({ summary }) => summary.conditions.groups !== null,
  wanted: "the example loans, or your own data with a group",
  Remedy: Groups,
};

export const GROUPS: View = {
  title: "Groups",
  Content: Groups,
  More: GroupDetails,
  analyses: () => ({ model_slices: false }),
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
            placeholder="such as 40,65"
            value={cut}
            onCommit={(cut) => change(name, cut.replaceAll(":", "").trim())}
          />
        </>
      )}
    </span>
  );
}

function Estimates({ label, table: { headings, rows } }: { label: string; table: GroupTable }): JSX.Element {
  const cells = rows.map((row) =>
    row.map(({ estimate, interval }) => (
      <>
        {estimate} {interval && <small>({interval})</small>}
      </>
    )),
  );
  return <DataTable label={label} headings={headings} rows={cells} />;
}

const known = new WeakMap<Settings, { query: Query; found?: GroupsView }>();

/** The view and its details both show this, and its tests are too slow to run twice for each move of the slider. */
function useGroups(): GroupsView | undefined {
  const { query, settings } = usePanel();
  if (known.get(settings)?.query !== query)
    known.set(settings, { query, found: liveView("groups", { query, settings }) });
  return known.get(settings)?.found;
}

function GroupSentence({ found }: { found?: GroupsView }): JSX.Element {
  const { choices, setOwn } = usePanel();
  return (
    <p class="options sentence">
      <Unmoved>
        {[...(choices?.groups ?? []), ""].map((_, at) => (
          <GroupColumn key={at} at={at} />
        ))}
      </Unmoved>
      {found?.reference && (
        <span>
          against the reference{" "}
          <Select
            label="Reference group"
            value={found.reference}
            options={found.names.map((name) => [name, name])}
            onChange={(reference) => setOwn("groups", { reference })}
          />
        </span>
      )}
    </p>
  );
}

function Pictures({ found: { rates, is_over_time } }: { found: GroupsView }): JSX.Element {
  return (
    <div class="pictures" style={{ "--rows": Math.min(20, rates.rows.length - 1) }}>
      {is_over_time ? (
        <Card title="Rates over time" class="broad">
          <Chart chart="group_trend" class="tall-chart" label="The rates over time." />
        </Card>
      ) : (
        <Card title="Rates at this threshold" note="Dashed: all rows" class="broad">
          <Chart
            chart="groups"
            class="dot-plot"
            label="Each group's rates and intervals. The table has the numbers."
          />
        </Card>
      )}
      <Card title="ROC curves" note="Dots: the shared threshold">
        <Chart chart="group_roc" class="tall-chart" label="Each group's ROC curve." />
      </Card>
    </div>
  );
}

function Suggestions(): JSX.Element {
  const [{ choose, layers }, likely] = [usePanel(), useLikelyGroups()];
  return (
    <div class="placeholder suggestions">
      <p>
        {likely.length > 0
          ? "Any column can divide the cases into groups that share the threshold."
          : "Groups need a column that describes the cases, such as a site, a sex, an age or a date."}{" "}
        {layers.teaches && `The example “${EXAMPLES.loans.title}” has some.`}
      </p>
      <p class="options">
        {likely.slice(0, 6).map(({ name }) => (
          <Button key={name} onClick={() => choose?.({ groups: [name] })}>
            By {name}
          </Button>
        ))}
      </p>
    </div>
  );
}

function Groups(): JSX.Element {
  const [{ choose }, found] = [usePanel(), useGroups()];
  return (
    <>
      <Lead name="groups" answer={found?.answer ?? "For whom does the threshold work?"}>
        <p>{found?.findings[0]}</p>
        {choose && <GroupSentence found={found} />}
      </Lead>
      {found ? <Pictures found={found} /> : <Suggestions />}
    </>
  );
}

function GroupDetails(): JSX.Element {
  return (
    <>
      <GroupTables />
      <Details summary="Weak slices">
        <Slices kind="model_slices" />
      </Details>
    </>
  );
}

function GroupTables(): JSX.Element | undefined {
  const found = useGroups();
  return (
    found && (
      <>
        <Details summary="Table of rates">
          <Estimates label="Groups" table={found.rates} />
          <p class="quiet">{found.notes.join(" ")}</p>
        </Details>
        <Details summary="Differences and tests">
          <ul class="answers">
            {found.findings.slice(1).map((text, at) => (
              <li key={at}>{text}</li>
            ))}
          </ul>
          <Estimates label="Differences and ratios" table={found.differences} />
          <p class="quiet">
            Which differences matter is a question of use, and no number here shows that a model is fair.
          </p>
        </Details>
        {found.has_probabilities && (
          <Details summary="Calibration by group">
            <Chart chart="group_calibration" class="tall-chart" label="Each group's calibration." />
          </Details>
        )}
      </>
    )
  );
}
