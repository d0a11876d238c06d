import type { JSX } from "preact";
import type { ClassMetrics, ClassReport, Figure } from "../core/core.ts";
import type { Shares } from "../state/state.ts";
import { Chart } from "../widgets/chart.tsx";
import { Button, binding, Select, Switch } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { DataTable, Scroller } from "../widgets/table.tsx";
import { TRUE_CLASS } from "./matrix.tsx";
import "./classes.css";

const SHARE_LABELS: [Shares, string][] = [
  ["count", "Counts"],
  ["of_row", "% of row"],
  ["of_column", "% of column"],
];

const HEADINGS = ["Class", "Rows", "Precision", "Recall", "F1", "AUC"];

function brief({ value, text }: Figure): string {
  return value === null ? "–" : text;
}

export function ClassMatrix({ report }: { report: ClassReport }): JSX.Element {
  const { summary, layout, arrange, setPositive } = usePanel();
  const { shares } = layout;
  const bind = binding(layout, arrange);
  const { classes, matrix } = report;
  const chosen = classes.findIndex(({ name }) => summary.has_positive && name === summary.positive);
  const isUpright = classes.length > 5 && classes.some(({ short }) => short.length > 3);
  return (
    <section class="card class-matrix">
      <header>
        <h2>
          Confusion matrix <small>rows: true; columns: predicted</small>
        </h2>
        <Switch label="Cells" options={SHARE_LABELS} {...bind("shares")} />
      </header>
      <Scroller label={`Confusion matrix of ${report.name}`}>
        <table style={{ "--classes": classes.length }}>
          <thead class={isUpright ? "upright" : ""}>
            <tr>
              <th scope="col">{TRUE_CLASS}</th>
              {classes.map(({ name, short }) => (
                <th key={name} scope="col" title={name}>
                  <span>{short}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map(({ name, short, has_rows }, truth) => (
              <tr key={name}>
                <th scope="row">
                  <Button
                    aria-label={`${name} against the rest`}
                    aria-pressed={truth === chosen}
                    disabled={!has_rows}
                    title={name}
                    onClick={() => setPositive(name, report.model)}
                  >
                    {short}
                  </Button>
                </th>
                {matrix[truth]?.map((cell, predicted) => (
                  <td
                    key={predicted}
                    class={`${truth === predicted ? "right" : ""} ${cell.count.value ? "" : "empty"} ${chosen === truth ? "positive" : chosen === predicted ? "negative" : ""}`}
                    style={{ "--share": (shares === "of_column" ? cell.of_column : cell.of_row).value ?? 0 }}
                  >
                    {brief(cell[shares])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </section>
  );
}

function ClassCurves({ report, index }: { report: ClassReport; index: number }): JSX.Element {
  const areas = report.classes.map(({ name, metrics }) => `${name}: AUC ${metrics.auc.text}.`);
  const label = `ROC curves of each class against the rest. ${areas.join(" ")}`;
  return (
    <section class="card curves">
      <h2>Each class against the rest</h2>
      <Chart chart="class_curves" index={index} class="curve-chart" label={label} />
    </section>
  );
}

function ClassTable({ report }: { report: ClassReport }): JSX.Element {
  const { classes, accuracy, macro_means, hand_till } = report;
  const listed = ({ precision, recall, f1, auc }: ClassMetrics): Figure[] => [precision, recall, f1, auc];
  const rows = [
    ...classes.map(({ short, rows, metrics }) => [short, rows, ...listed(metrics).map(brief)]),
    ["Macro mean", "", ...listed(macro_means).map(brief)],
    ["Micro mean", "", brief(accuracy), brief(accuracy), accuracy.value?.toFixed(3) ?? "–", ""],
  ];
  const all = classes.flatMap(({ metrics }) => listed(metrics));
  const reasons = new Set(all.filter(({ value }) => value === null).map(({ text }) => text));
  return (
    <section class="card class-figures">
      <h2>Each class</h2>
      <DataTable label={`Figures of ${report.name}`} headings={HEADINGS} rows={rows} />
      <p class="quiet">
        {report.notes.join(" ")} The micro means equal the accuracy.{" "}
        {hand_till.value !== null && `Hand and Till's AUC: ${hand_till.text}.`}{" "}
        {reasons.size > 0 && `A dash is ${[...reasons].join(", or ")}.`}
      </p>
    </section>
  );
}

export function Classes(): JSX.Element {
  const { summary, setPositive } = usePanel();
  return (
    <>
      {summary.class_reports.map((report, at) => (
        <>
          <p class="rule">
            <b data-value="class-accuracy">
              {report.name}: accuracy {report.accuracy.text}.
            </b>
            {report.matrix.length > 0 ? (
              "Click a class to set it against the rest, under the slider."
            ) : (
              <span>
                The confusion matrix is too large to show, and Export has it as CSV. Set one class against the
                rest:{" "}
                <Select
                  label="Positive class"
                  value=""
                  options={[["", "choose"], ...summary.classes.map((name) => [name, name] as const)]}
                  onChange={(name) => setPositive(name, report.model)}
                />
              </span>
            )}
          </p>
          <div class={report.classes.length > 14 ? "classes many" : "classes"}>
            {report.matrix.length > 0 && <ClassMatrix report={report} />}
            <ClassTable report={report} />
            {report.hand_till.value !== null && <ClassCurves report={report} index={at} />}
          </div>
        </>
      ))}
    </>
  );
}

/** Gives the one-versus-rest counts of the whole matrix, which a threshold on one class's score need not match. */
export function OneVersusRest(): JSX.Element | null {
  const { summary, settings, setPositive } = usePanel();
  const report = summary.class_reports.find(({ model }) => model === settings.selected);
  const counts = report?.classes.find(({ name }) => name === summary.positive)?.one_vs_rest;
  if (!report || !counts) return null;
  const { tp, fn, fp, tn } = counts;
  return (
    <p class="options folded">
      <Button onClick={() => setPositive(null)}>All classes</Button>
      <span data-value="folded">
        The matrix of {report.name} folds to {tp} found, {fn} missed, {fp} false alarms and {tn} cleared.
        Below, a threshold decides instead.
      </span>
    </p>
  );
}
