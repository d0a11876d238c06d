// More than two classes: the whole matrix, each class's figures, and the way to fold it to two.
import type { JSX } from "preact";
import type { ClassReport, Figure } from "../core.ts";
import type { Shares } from "../state.ts";
import { Chart } from "./chart.tsx";
import { DataTable, Scroller, Switch } from "./controls.tsx";
import type { Live } from "./live.ts";

const SHARES: [Shares, string][] = [
  ["count", "Counts"],
  ["of_row", "% of row"],
  ["of_column", "% of column"],
];

interface Props {
  live: Live;
  shares: Shares;
  onShares?(shares: Shares): void;
  onClass(name: string): void;
}

function brief({ value, text }: Figure): string {
  return value === null ? "–" : text;
}

export function ClassMatrix({
  live,
  report,
  shares,
  onShares,
  onClass,
}: Props & { report: ClassReport }): JSX.Element {
  const { classes, matrix } = report;
  const chosen = classes.findIndex(({ name }) => live.summary.has_positive && name === live.summary.positive);
  const isUpright = classes.length > 5 && classes.some(({ short }) => short.length > 3);
  return (
    <section class="card class-matrix">
      <header>
        <h2>
          Confusion matrix <small>rows: true; columns: predicted</small>
        </h2>
        {onShares && <Switch label="Cells" value={shares} options={SHARES} onChange={onShares} />}
      </header>
      <Scroller label={`Confusion matrix of ${report.name}`}>
        <table style={{ "--classes": classes.length }}>
          <thead class={isUpright ? "upright" : ""}>
            <tr>
              <th scope="col">
                <span class="unseen">True class</span>
              </th>
              {classes.map(({ name, short }) => (
                <th key={name} scope="col" title={name}>
                  {" "}
                  <span>{short}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map(({ name, short, has_rows }, truth) => (
              <tr key={name}>
                <th scope="row">
                  <button
                    type="button"
                    aria-label={`${name} against the rest`}
                    aria-pressed={truth === chosen}
                    disabled={!has_rows}
                    title={name}
                    onClick={() => onClass(name)}
                  >
                    {" "}
                    {short}
                  </button>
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

export function ClassCurves({ live, at }: { live: Live; at: number }): JSX.Element {
  const areas = live.summary.class_reports[at]?.classes.map(
    ({ name, figures }) => `${name}: AUC ${figures[3].text}.`,
  );
  return (
    <section class="card curves">
      <h2>Each class against the rest</h2>
      <Chart
        live={live}
        chart={{ class_curves: at }}
        class="curve-chart"
        label={`ROC curves of each class against the rest. ${areas?.join(" ")}`}
      />
    </section>
  );
}

function ClassFigures({ report }: { report: ClassReport }): JSX.Element {
  const { classes, accuracy, macro_means, hand_till } = report;
  const rows = [
    ...classes.map(({ short, rows, figures }) => [short, rows, ...figures.map(brief)]),
    ["Macro mean", "", ...macro_means.map(brief)],
    ["Micro mean", "", brief(accuracy), brief(accuracy), accuracy.value?.toFixed(3) ?? "–", ""],
  ];
  const reasons = new Set(
    classes.flatMap(({ figures }) => figures.filter(({ value }) => value === null).map(({ text }) => text)),
  );
  return (
    <section class="card class-figures">
      <h2>Each class</h2>
      <DataTable
        label={`Figures of ${report.name}`}
        headings={["Class", "Rows", "Precision", "Recall", "F1", "AUC"]}
        rows={rows}
      />
      <p class="quiet">
        The micro means equal the accuracy.{" "}
        {hand_till.value !== null && `Hand and Till's AUC: ${hand_till.text}.`}{" "}
        {reasons.size > 0 && `A dash is ${[...reasons].join(", or ")}.`}
      </p>
    </section>
  );
}

export function Classes(props: Props): JSX.Element {
  return (
    <>
      {props.live.summary.class_reports.map((report, at) => (
        <>
          <p class="rule">
            <b data-value="class-accuracy">
              {report.name}: accuracy {report.accuracy.text}.
            </b>
            Click a class to set it against the rest, under the slider.
          </p>
          <div class={report.classes.length > 14 ? "classes many" : "classes"}>
            <ClassMatrix {...props} report={report} />
            <ClassFigures report={report} />
            {report.hand_till.value !== null && <ClassCurves live={props.live} at={at} />}
          </div>
        </>
      ))}
    </>
  );
}

/** Says what the whole matrix folds to, which a threshold on one class's score need not match. */
export function FoldedClass({ live, onUnfold }: { live: Live; onUnfold(): void }): JSX.Element | null {
  const { class_reports, positive } = live.summary;
  const folded = class_reports[0]?.classes.find(({ name }) => name === positive)?.folded;
  if (!folded) return null;
  const [tp, fn, fp, tn] = folded;
  return (
    <p class="options folded">
      <button type="button" onClick={onUnfold}>
        All classes
      </button>
      <span data-value="folded">
        The matrix of {class_reports[0]?.name} folds to {tp} found, {fn} missed, {fp} false alarms and {tn}{" "}
        cleared. Below, a threshold decides instead.
      </span>
    </p>
  );
}
