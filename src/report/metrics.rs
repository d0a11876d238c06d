//! Each metric in words: its name, its meaning, and its formula with the counts filled in.

use serde::Serialize;

use super::analysis::{ModelSummary, Summary};
use super::view::View;
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::interval::{Interval, wilson};
use crate::stats::metric::{Metric, majority_accuracy};
use crate::text::numbers::{count, decimal, level, percent, plain};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MetricView {
    pub metric: Metric,
    pub name: String,
    /// Such as "of malignant found".
    pub meaning: String,
    /// Such as "160 of 212", for a share of rows.
    pub counts: Option<String>,
    pub value: Option<String>,
    /// Wilson's, such as "53.2–66.3%".
    pub interval: Option<String>,
    /// Why there is no value, or what to judge the value against.
    pub note: Option<String>,
    pub formula: String,
    pub worked: String,
    pub uses: Cells<bool>,
}

/// Name, meaning and formula. `+` and `-` in a meaning stand for the classes.
fn words(metric: Metric) -> (&'static str, &'static str, &'static str) {
    match metric {
        Metric::Tpr => ("TPR, recall, sensitivity", "{+} found", "TP / (TP + FN)"),
        Metric::Fpr => ("FPR", "{-} flagged", "FP / (FP + TN)"),
        Metric::Precision => ("Precision, PPV", "flagged are {+}", "TP / (TP + FP)"),
        Metric::Accuracy => ("Accuracy", "called right", "(TP + TN) / (TP + FN + FP + TN)"),
        Metric::Specificity => ("Specificity", "{-} cleared", "TN / (TN + FP)"),
        Metric::Npv => ("NPV", "not flagged are {-}", "TN / (TN + FN)"),
        Metric::Flagged => ("Flagged share", "flagged", "(TP + FP) / (TP + FN + FP + TN)"),
        Metric::BalancedAccuracy => {
            ("Balanced accuracy", "mean of TPR and specificity", "(TP / (TP + FN) + TN / (TN + FP)) / 2")
        }
        Metric::F1 => ("F1", "harmonic mean of precision and recall", "2·TP / (2·TP + FP + FN)"),
        Metric::FBeta => {
            ("F-beta", "recall counts β times as much", "(1 + β²)·TP / ((1 + β²)·TP + β²·FN + FP)")
        }
        Metric::Mcc => (
            "MCC",
            "correlation of flag and truth",
            "(TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
        ),
        Metric::Youden => ("Youden's J", "TPR minus FPR", "TP / (TP + FN) − FP / (FP + TN)"),
        Metric::LrPositive => ("LR+", "a flag multiplies the odds by", "(TP / (TP + FN)) / (FP / (FP + TN))"),
        Metric::LrNegative => {
            ("LR−", "no flag multiplies the odds by", "(FN / (TP + FN)) / (TN / (FP + TN))")
        }
        Metric::Cost => {
            ("Cost", "for each case, on average", "(cTP·TP + cFN·FN + cFP·FP + cTN·TN) / (TP + FN + FP + TN)")
        }
        Metric::WeightedAccuracy => (
            "Weighted accuracy",
            "each cell by its weight",
            "(wTP·TP + wTN·TN) / (wTP·TP + wFN·FN + wFP·FP + wTN·TN)",
        ),
    }
}

/// As it stands in a sentence.
pub fn short_name(metric: Metric) -> &'static str {
    match metric {
        Metric::Tpr => "TPR",
        Metric::Precision => "precision",
        Metric::Accuracy => "accuracy",
        Metric::Specificity => "specificity",
        Metric::BalancedAccuracy => "balanced accuracy",
        Metric::WeightedAccuracy => "weighted accuracy",
        Metric::Flagged => "flagged share",
        Metric::Cost => "cost",
        _ => words(metric).0,
    }
}

/// Only for a share of rows as they were counted: not under weights, nor under an assumed prevalence.
pub fn interval(metric: Metric, c: &Confusion, view: &View, model: &ModelSummary) -> Option<Interval> {
    let is_assumed = view.stakes.prevalence.is_some() && metric.follows_prevalence();
    let (part, whole, _) = metric.fraction(c).filter(|_| !model.has_weights && !is_assumed)?;
    (whole > 0.0).then(|| wilson(part, whole, view.level))
}

pub fn formatter(metric: Metric) -> fn(f64) -> String {
    match metric {
        Metric::F1
        | Metric::FBeta
        | Metric::Mcc
        | Metric::Youden
        | Metric::LrPositive
        | Metric::LrNegative => decimal,
        Metric::Cost => |cost| plain(crate::text::numbers::significant(cost, 3)),
        _ => percent,
    }
}

fn filled(formula: &str, prefix: &str, values: Cells<String>) -> String {
    let cells = [("TP", values.tp), ("FN", values.fn_), ("FP", values.fp), ("TN", values.tn)];
    cells.iter().fold(formula.into(), |text, (cell, value)| text.replace(&format!("{prefix}{cell}"), value))
}

pub fn describe(metric: Metric, counted: &Confusion, view: &View, summary: &Summary) -> MetricView {
    let ((name, meaning, formula), stakes) = (words(metric), &view.stakes);
    let value = metric.of(counted, stakes);
    let assumed = stakes.prevalence.filter(|_| metric.follows_prevalence());
    let confusion = &assumed.and_then(|_| stakes.reweighted(counted).ok()).unwrap_or(*counted);
    let baseline = majority_accuracy(confusion).ok().filter(|_| metric == Metric::Accuracy).map(|accuracy| {
        let is_positive = confusion.positives() > confusion.negatives();
        let larger = if is_positive { &summary.positive_noun } else { &summary.negative_noun };
        format!("always “{larger}”: {}", percent(accuracy))
    });
    let with_stakes = match metric {
        Metric::WeightedAccuracy => filled(formula, "w", stakes.weights.map(plain)),
        Metric::Cost => filled(formula, "c", stakes.costs.map(plain)),
        _ => formula.replace('β', &plain(stakes.beta)),
    };
    let uses = match metric {
        Metric::WeightedAccuracy => stakes.weights.map(|weight| weight != 0.0),
        Metric::Cost => stakes.costs.map(|cost| cost != 0.0),
        _ => Cells::new("TP", "FN", "FP", "TN").map(|cell| formula.contains(cell)),
    };
    MetricView {
        metric,
        name: name.into(),
        meaning: match meaning.split_once("{+}") {
            Some((before, after)) => format!("{before}{}{after}", summary.positive_noun),
            None => meaning.replace("{-}", &summary.negative_noun),
        },
        counts: metric
            .fraction(confusion)
            .filter(|_| assumed.is_none())
            .map(|(part, whole, _)| format!("{} of {}", count(part), count(whole))),
        value: value.ok().map(formatter(metric)),
        interval: interval(metric, counted, view, &summary.models[view.selected])
            .map(|[low, high]| format!("{}–{}", percent(low).trim_end_matches('%'), percent(high))),
        note: match (value, assumed.map(|share| format!("at {} prevalence", level(share)))) {
            (Err(reason), _) => Some(reason.0.into()),
            (Ok(_), assumed) => assumed.or(baseline),
        },
        formula: formula.into(),
        worked: filled(&with_stakes, "", confusion.map(count)),
        uses,
    }
}
