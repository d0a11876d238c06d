use super::language::{number, string, wrapped};
use super::source::{PlainFile, Source, threshold_of};
use crate::analyses::DEFINITIONS;
use crate::model::context::Context;

const WORDS: [&str; 2] = ["np.inf", "np.nan"];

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

fn array(values: impl Iterator<Item = f64>) -> String {
    format!("np.array([\n    {},\n], dtype=float)", wrapped(values.map(|it| number(it, WORDS))))
}

pub fn script(sources: &[Source], context: Context) -> String {
    let mut lines =
        vec![OPENING.replace(
            "{analyses}",
            &String::from_iter(DEFINITIONS.iter().map(|analysis| analysis.python_lines)),
        )];
    for source in sources {
        if let Some(PlainFile { path, separator, label, classes }) = &source.file {
            let [positive, negative] =
                classes.each_ref().map(|texts| wrapped(texts.iter().map(|it| string(it))));
            let options = "header=None, skiprows=1, dtype=str, na_filter=False, encoding=\"latin-1\"";
            lines.push(format!(
                "table = pd.read_csv({}, sep={}, {options})",
                string(path),
                string(separator)
            ));
            lines.push(format!("label = table[{label}].str.strip()"));
            lines.push(format!(
                "y = np.select([label.isin([{positive}]), label.isin([{negative}])], [1, 0], np.nan)"
            ));
        } else {
            lines.push(format!(
                "# These are the rows as ROC Explorer read them.\ny = {}",
                array(source.labels())
            ));
        }
        lines.push(format!(
            "weight = {}",
            source.weights().map_or("np.ones(len(y))".into(), |it| array(it.iter().copied()))
        ));
        for &(index, model) in &source.models {
            let cells = format!("table[{}]", model.column);
            // pandas rounds the last digit differently from Python's float, which could move a score across the threshold.
            let read = format!(
                "{cells}.where(pd.to_numeric({cells}, errors=\"coerce\").notna(), \"nan\").map(float).to_numpy()"
            );
            lines.push(format!(
                "score = {}",
                if source.file.is_some() { read } else { array(model.scores.iter().copied()) }
            ));
            let at = context.model(index);
            let lower = if model.lower { "True" } else { "False" };
            let (threshold, origin) = match threshold_of(context, index) {
                Some((threshold, origin)) => (number(threshold, WORDS), string(&origin)),
                None => ("None".into(), "None".into()),
            };
            lines.push(format!(
                "report({}, y, score, weight, lower={lower}, threshold={threshold}, origin={origin})",
                string(at.name)
            ));
        }
    }
    lines.join("\n")
}
