import type { JSX } from "preact";
import { GLOSSARY } from "../../core/core.ts";
import { linkTo } from "../../state/route.ts";
import { DataTable } from "../../widgets/table.tsx";

const TERMS = Object.entries({
  Score: "The number that a model or a test gives each case. It need not be a probability.",
  "Threshold, or cut-off": "A case is predicted positive if its score is at least this number.",
  "True positive (TP), true negative (TN)": "A positive or a negative case that is predicted correctly.",
  "False negative (FN)": "A positive case that is predicted negative: a miss.",
  "False positive (FP)": "A negative case that is predicted positive: a false alarm.",
  "Receiver operating characteristic (ROC) curve":
    "A plot of the true positive rate (TPR) against the false positive rate (FPR), for every threshold.",
  "Area under the curve (AUC)":
    "The probability that a random positive case scores above a random negative one. Random guessing gives 0.5.",
  "Precision-recall (PR) curve":
    "A plot of precision against recall, for every threshold. Average precision (AP) summarises it.",
  "Detection error tradeoff (DET)":
    "A plot of the false negative rate against the false positive rate. The two are the same at the equal error rate (EER).",
  Prevalence: "The share of cases that are positive.",
  "Confidence interval (CI)":
    "A range of plausible values. In 95% of samples, a 95% interval contains the true value.",
});

const KEYS = [
  ["Left and right arrows", "Move the threshold to the next score."],
  ["Page Up and Page Down", "Move it past 5% of the cases."],
  ["Home and End", "Move it to either end."],
];

export function Help(): JSX.Element {
  return (
    <article class="help flow">
      <h2 class="headline question">Help</h2>
      <p>
        ROC Explorer shows what each threshold does to a classifier or a diagnostic test. If the subject is
        new to you, <a href={linkTo({ page: "lesson", lesson: "tour" })}>start with ROC in five minutes</a>.
        To teach it, use <a href={linkTo({ page: "teach" })}>the course pack</a>.
      </p>
      <h3>Your own data</h3>
      <p>
        Make a table with one row for each case: its true class, and one score for each model. Paste the
        table, or open or drop it as CSV, Excel, OpenDocument, JSON, Parquet, or a file from NumPy, R or SPSS.
        Your data never leaves the browser.
      </p>
      <pre>{"label,forest,linear\n1,0.91,0.64\n0,0.20,0.27"}</pre>
      <p>
        <b>How it was read</b> shows the role of each column, and lets you change it. <b>Options</b> switches
        to clinical terms or to your textbook's confusion matrix. <b>Export</b> saves figures, tables, a
        paragraph for a paper, or a link.
      </p>
      <h3>Terms</h3>
      <DataTable label="Terms" headings={["Term", "Meaning"]} rows={TERMS} />
      <h3>Metrics</h3>
      <DataTable label="Metrics" headings={["Name", "Clinical name", "Formula"]} rows={GLOSSARY} />
      <h3>Keys on the slider</h3>
      <DataTable label="Keys" headings={["Key", "Effect"]} rows={KEYS} />
    </article>
  );
}
