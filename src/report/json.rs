//! The JSON report. Its fields are promised for good: add to them, and rename nothing.

use serde::Serialize;

use super::analysis::Analysis;
use super::format::plain;
use super::view::View;
use crate::input::trouble::Warning;
use crate::stats::confusion::Confusion;
use crate::stats::metric::Metric;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    label: String,
    positive: String,
    models: Vec<ModelReport>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct ModelReport {
    name: String,
    lower: bool,
    positives: f64,
    negatives: f64,
    dropped: f64,
    auc: Option<f64>,
    average_precision: Option<f64>,
    point: PointReport,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Score {
    Finite(f64),
    Infinite(String),
}

impl From<f64> for Score {
    fn from(score: f64) -> Self {
        if score.is_finite() { Self::Finite(score) } else { Self::Infinite(plain(score)) }
    }
}

#[derive(Serialize)]
struct PointReport {
    threshold: Option<Score>,
    tp: f64,
    fp: f64,
    #[serde(rename = "fn")]
    fn_: f64,
    tn: f64,
    tpr: Option<f64>,
    fpr: Option<f64>,
    precision: Option<f64>,
    specificity: Option<f64>,
    npv: Option<f64>,
    accuracy: Option<f64>,
    balanced_accuracy: Option<f64>,
    f1: Option<f64>,
    mcc: Option<f64>,
    youden: Option<f64>,
    lr_positive: Option<f64>,
    lr_negative: Option<f64>,
    weighted_accuracy: Option<f64>,
}

impl Report {
    pub fn new(analysis: &Analysis, view: &View) -> Self {
        let summary = &analysis.summary;
        let models =
            summary.models.iter().zip(&analysis.sweeps).zip(&view.models).map(|((model, sweep), shown)| {
                let (positives, negatives) = sweep.totals();
                let confusion = sweep.confusion(shown.threshold.step(sweep));
                ModelReport {
                    name: shown.name.clone(),
                    lower: model.lower,
                    positives,
                    negatives,
                    dropped: model.dropped,
                    auc: model.auc.value,
                    average_precision: model.average_precision.value,
                    point: PointReport::new(shown.threshold.value(sweep), &confusion, view),
                }
            });
        Self {
            format: 1,
            label: summary.label.clone(),
            positive: summary.positive.clone(),
            models: models.collect(),
            warnings: summary.warnings.clone(),
        }
    }
}

impl PointReport {
    fn new(threshold: Option<f64>, c: &Confusion, view: &View) -> Self {
        let value = |metric: Metric| metric.of(c, &view.stakes).ok();
        Self {
            threshold: threshold.map(Score::from),
            tp: c.tp,
            fp: c.fp,
            fn_: c.fn_,
            tn: c.tn,
            tpr: value(Metric::Tpr),
            fpr: value(Metric::Fpr),
            precision: value(Metric::Precision),
            specificity: value(Metric::Specificity),
            npv: value(Metric::Npv),
            accuracy: value(Metric::Accuracy),
            balanced_accuracy: value(Metric::BalancedAccuracy),
            f1: value(Metric::F1),
            mcc: value(Metric::Mcc),
            youden: value(Metric::Youden),
            lr_positive: value(Metric::LrPositive),
            lr_negative: value(Metric::LrNegative),
            weighted_accuracy: value(Metric::WeightedAccuracy),
        }
    }
}
