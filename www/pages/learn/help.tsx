import type { JSX } from "preact";
import { GLOSSARY } from "../../core/core.ts";
import { linkTo } from "../../state/route.ts";
import { DataTable } from "../../widgets/table.tsx";

const TERMS = [
  ["Score", "The number that a model or a test gives each case. It need not be a probability."],
  ["Threshold, or cut-off", "A case is predicted positive if its score is at least this number."],
  ["True positive (TP), true negative (TN)", "A positive or a negative case that is predicted correctly."],
  ["False negative (FN)", "A positive case that is predicted negative: a miss."],
  ["False positive (FP)", "A negative case that is predicted positive: a false alarm."],
  [
    "Receiver operating characteristic (ROC) curve",
    "The true positive rate against the false positive rate, for every threshold.",
  ],
  [
    "Area under the curve (AUC)",
    "The probability that a random positive case scores above a random negative one. Chance gives 0.5.",
  ],
  [
    "Precision-recall (PR) curve",
    "Precision against recall, for every threshold. Average precision (AP) summarises it.",
  ],
  [
    "Detection error tradeoff (DET)",
    "The two error rates against each other. They are the same at the equal error rate (EER).",
  ],
  ["Prevalence", "The share of cases that are positive."],
  [
    "Confidence interval (CI)",
    "A range made by a method that covers the true value in, say, 95% of samples.",
  ],
];

const KEYS = [
  ["Left and right arrows", "Move the threshold to the next score."],
  ["Page Up and Page Down", "Move it past 5% of the cases."],
  ["Home and End", "Move it to either end."],
];

export function Help(): JSX.Element {
  return (
    <article class="help flow">
      <h2 class="question">Help</h2>
      <p>
        ROC Explorer shows what each threshold does to a classifier or a diagnostic test. If the subject is
        new to you, <a href={linkTo({ page: "lesson", lesson: "threshold" })}>start with lesson 1</a>.
      </p>
      <h3>Your own data</h3>
      <p>
        Give each case a row, with its true class and one score for each model. Open, drop or paste it as CSV,
        Excel, OpenDocument, JSON or Parquet. Your data never leaves the browser.
      </p>
      <pre>{"label,forest,linear\n1,0.91,0.64\n0,0.20,0.27"}</pre>
      <p>
        <b>How it was read</b> shows the role of each column, and lets you change it. <b>View</b> switches to
        clinical terms or to your textbook's confusion matrix. <b>Export</b> saves figures, tables, a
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
