use super::source::{PlainFile, Source};
use super::syntax::{Syntax, string};
use crate::analyses::definition::ScriptLines;
use crate::model::context::Context;

const OPENING: &str = r#""""Recomputes the main numbers of ROC Explorer. It needs pandas and scikit-learn."""

import numpy as np
import pandas as pd
from sklearn import metrics


def report(name, y, score, weight, lower, threshold, origin):
    used = ~np.isnan(y) & ~np.isnan(score) & (weight > 0)
    y, score, weight = y[used], score[used], weight[used]
    sign = -1 if lower else 1
    # scikit-learn takes no infinite scores, and their ranks give the same curves.
    rank = np.unique(sign * score, return_inverse=True)[1]
    print("Model:", name)
    if 0 < y.sum() < len(y):
        print("AUC:", metrics.roc_auc_score(y, rank, sample_weight=weight))
        print("Average precision:", metrics.average_precision_score(y, rank, sample_weight=weight))
{analyses}    if threshold is not None:
        print("Threshold's origin:", origin)
        predicted = sign * score >= sign * threshold
        matrix = metrics.confusion_matrix(y == 1, predicted, labels=[True, False], sample_weight=weight)
        print("TP, FN, FP, TN:", *matrix.ravel())
        print("Sensitivity, specificity:", *(matrix.diagonal() / matrix.sum(axis=1)))

"#;

const SYNTAX: Syntax = Syntax {
    assign: "=",
    infinity: "np.inf",
    missing: "np.nan",
    null: "None",
    array: ["np.array([\n    ", ",\n], dtype=float)"],
    weights: ["weight", "np.ones(len(y))"],
    read_labels: |&PlainFile { path, separator, label, rows, .. }, [positive, negative]| {
        let [path, separator] = [path, &separator.to_string()].map(string);
        format!(
            "table = pd.read_csv({path}, sep={separator}, header=None, skiprows=1, dtype=str, na_filter=False, encoding=\"latin-1\")\n\
             assert len(table) == {rows}, \"The report read {rows} rows.\"\n\
             label = table[{label}].str.strip()\n\
             y = np.select([label.isin([{positive}]), label.isin([{negative}])], [1, 0], np.nan)"
        )
    },
    // pandas rounds the last digit differently from Python's float, which could move a score across the threshold.
    read_scores: |at| {
        format!(
            r#"table[{at}].where(pd.to_numeric(table[{at}], errors="coerce").notna(), "nan").map(float).to_numpy()"#
        )
    },
    report: |model, [threshold, origin]| {
        let (name, lower) = (string(model.name), if model.summary.lower { "True" } else { "False" });
        format!("report({name}, y, score, weight, lower={lower}, threshold={threshold}, origin={origin})")
    },
};

pub fn script(sources: &[Source], context: Context, analyses: &[&ScriptLines], notes: &[String]) -> String {
    let analyses = String::from_iter(analyses.iter().map(|lines| lines.python));
    let mut lines = vec![OPENING.replace("{analyses}", &analyses)];
    let lack =
        "It computes no intervals or tests, so neither their level nor any clusters or pairing matter here.";
    lines.extend(
        notes.iter().map(String::as_str).chain([lack]).map(|note| format!("print({})", string(note))),
    );
    lines.extend(sources.iter().flat_map(|source| SYNTAX.lines(source, context)));
    lines.join("\n")
}
