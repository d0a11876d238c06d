import type { JSX } from "preact";
import type { ClassMetrics, ClassReport, ClassSummary, FormattedNumber } from "../core/core.ts";
import { Chart } from "../widgets/chart.tsx";
import { Button, binding, LinkButton, Switch } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { DataTable, Scroller } from "../widgets/table.tsx";
import { TRUE_CLASS } from "./matrix.tsx";
import "./classes.css";

const SHARE_LABELS = { count: "Counts", of_row: "% of row", of_column: "% of column" };

/** With more classes than this, the summary comes first and the matrix is folded away. */
const FEW_CLASSES = 14;

function brief({ value, text }: FormattedNumber): string {
  return value === null ? "–" : text;
}

export function ClassMatrix({ report }: { report: ClassReport }): JSX.Element {
  const { summary, layout, arrange, setPositive } = usePanel();
  const { shares } = layout;
  const bind = binding(layout, arrange);
  const { classes, matrix } = report;
  const chosen = classes.findIndex(({ name }) => summary.has_positive && name === summary.positive);
  // Where the names would not fit above the columns, the classes are numbered.
  const isNumbered = classes.some(({ short }) => short.length > Math.max(3, 28 / classes.length));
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
          <thead>
            <tr>
              <th scope="col">{TRUE_CLASS}</th>
              {classes.map(({ name, short }, at) => (
                <th key={name} scope="col" title={name}>
                  {isNumbered ? at + 1 : short}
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
                    {isNumbered ? `${truth + 1}. ${short}` : short}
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
  const listed = ({ precision, recall, f1, auc }: ClassMetrics) => [precision, recall, f1, auc];
  const { words, setPositive } = usePanel();
  const isMany = classes.length > FEW_CLASSES;
  const quality = ({ metrics: { auc, f1 } }: ClassSummary): number => auc.value ?? f1.value ?? 2;
  const ordered = isMany ? classes.toSorted((a, b) => quality(a) - quality(b)) : classes;
  const opener = ({ name, short, has_rows }: ClassSummary): JSX.Element => (
    <LinkButton disabled={!has_rows} title={name} onClick={() => setPositive(name, report.model)}>
      {short}
    </LinkButton>
  );
  const rows = [
    ["Macro mean", "", ...listed(macro_means).map(brief)],
    ["Micro mean", "", brief(accuracy), brief(accuracy), accuracy.value?.toFixed(3) ?? "–", ""],
    ...ordered.map((entry) => [opener(entry), entry.rows, ...listed(entry.metrics).map(brief)]),
  ];
  const all = classes.flatMap(({ metrics }) => listed(metrics));
  const reasons = new Set(all.filter(({ value }) => value === null).map(({ text }) => text));
  return (
    <section class="card class-metrics">
      <h2>Each class {isMany && <small>the worst first</small>}</h2>
      <DataTable
        label={`Metrics of ${report.name}`}
        headings={["Class", "Rows", words.precision, words.recall, "F1", "AUC"]}
        rows={rows}
      />
      <p class="quiet">
        {report.notes.join(" ")} The micro means equal the accuracy.{" "}
        {hand_till.value !== null && `Hand and Till's AUC: ${hand_till.text}.`}{" "}
        {reasons.size > 0 && `A dash is ${[...reasons].join(", or ")}.`}
      </p>
    </section>
  );
}

function ModelClasses({ report, index }: { report: ClassReport; index: number }): JSX.Element {
  const { name, accuracy, macro_means, classes, matrix, hand_till } = report;
  const isMany = classes.length > FEW_CLASSES;
  const auc = macro_means.auc.value === null ? "" : `, macro AUC ${macro_means.auc.text}`;
  return (
    <>
      <Lead name="class-accuracy" answer={`${name}: accuracy ${accuracy.text}${auc}.`}>
        <p>Select a class to set it against the rest, with a threshold.</p>
      </Lead>
      <div class={isMany ? "classes many" : "classes"}>
        {!isMany && <ClassMatrix report={report} />}
        <ClassTable report={report} />
        {hand_till.value !== null && <ClassCurves report={report} index={index} />}
      </div>
      {isMany && (
        <Details summary="Confusion matrix">
          {matrix.length === 0 ? (
            "It is too large to show. Export has it as CSV."
          ) : (
            <ClassMatrix report={report} />
          )}
        </Details>
      )}
    </>
  );
}

export function Classes(): JSX.Element[] {
  return usePanel().summary.class_reports.map((report, at) => (
    <ModelClasses key={at} report={report} index={at} />
  ));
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
        Predicting the top class of {report.name} gives {tp} TP, {fn} FN, {fp} FP and {tn} TN for this class.
        Below, a threshold on its score decides instead.
      </span>
    </p>
  );
}
