//! What one threshold does, as the screen shows it.

use serde::Serialize;

use super::analysis::Analysis;
use super::axis::ScoreAxis;
use super::metrics::{self, MetricView};
use super::threshold::shown_at;
use super::view::View;
use crate::stats::confusion::Cells;
use crate::stats::metric::Metric;
use crate::text::numbers::count;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OperatingPoint {
    pub step: usize,
    pub threshold: String,
    /// On the score axis, from 0 to 1.
    pub position: f64,
    pub counts: Cells<String>,
    /// Each cell's share of its true class, for shading.
    pub shares: Cells<f64>,
    pub sentence: String,
    pub metrics: Vec<MetricView>,
}

pub fn operating_point(analysis: &Analysis, view: &View) -> OperatingPoint {
    let (sweep, summary) = (&analysis.sweeps[view.selected], &analysis.summary);
    let step = view.threshold().step(sweep);
    let c = sweep.confusion(step);
    let (positives, negatives) = (c.positives(), c.negatives());
    let shares = Cells::new((c.tp, positives), (c.fn_, positives), (c.fp, negatives), (c.tn, negatives));
    OperatingPoint {
        step,
        threshold: view.threshold().shown(sweep),
        position: ScoreAxis::new(sweep, view.scale).of_threshold(view.threshold()),
        counts: c.map(count),
        shares: shares.map(|(part, whole)| if whole > 0.0 { part / whole } else { 0.0 }),
        sentence: format!(
            "Finds {} of {} {}. Wrongly flags {} of {} {}.",
            count(c.tp),
            count(positives),
            summary.positive_noun,
            count(c.fp),
            count(negatives),
            summary.negative_noun
        ),
        metrics: Metric::ALL.iter().map(|&metric| metrics::describe(metric, &c, view, summary)).collect(),
    }
}

/// The metrics in the table of all thresholds.
pub const TABLE_METRICS: [Metric; 5] =
    [Metric::Tpr, Metric::Fpr, Metric::Precision, Metric::Accuracy, Metric::F1];

/// Threshold, TP, FN, FP, TN and [`TABLE_METRICS`] for some steps of the selected model.
pub fn table_rows(analysis: &Analysis, view: &View, first: usize, rows: usize) -> Vec<Vec<String>> {
    let sweep = &analysis.sweeps[view.selected];
    let row = |step: usize| {
        let c = sweep.confusion(step);
        let rates = TABLE_METRICS
            .map(|it| it.of(&c, &view.stakes).map_or("undefined".into(), metrics::formatter(it)));
        [shown_at(sweep, step)].into_iter().chain([c.tp, c.fn_, c.fp, c.tn].map(count)).chain(rates).collect()
    };
    (first..=sweep.last()).take(rows).map(row).collect()
}
