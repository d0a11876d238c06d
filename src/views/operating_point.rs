//! The operating point is what one threshold does, as the page shows it.

use serde::Serialize;

use crate::metrics::Metric;
use crate::metrics::terms::Terms;
use crate::model::context::Context;
use crate::model::matrix_layout::MatrixGrid;
use crate::model::procedure::ThresholdMethod;
use crate::model::score_axis::ScoreAxis;
use crate::model::threshold::shown_at;
use crate::stats::confusion::Cells;
use crate::text::numbers::{count, level};

/// The table of all thresholds has these metrics after the threshold and the four counts.
pub fn table_metrics(terms: Terms) -> impl Iterator<Item = Metric> {
    terms.main_metrics().into_iter().chain([Metric::F1])
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OperatingPoint {
    pub step: usize,
    pub threshold: String,
    /// These words say where the threshold came from.
    pub origin: Option<String>,
    /// The position on the score axis runs from 0 to 1.
    pub position: f64,
    pub counts: Cells<String>,
    /// These are the sizes of the positive and the negative class.
    pub totals: [String; 2],
    /// Each cell is shaded by its share of its true class.
    pub shares: Cells<f64>,
    pub grid: MatrixGrid,
    pub sentence: String,
    /// This names an assumed prevalence, for any panel that shows a metric without its note.
    pub assumption: Option<String>,
}

pub fn operating_point(context: Context, model: usize) -> OperatingPoint {
    let (model, summary) = (context.model(model), &context.evaluation.summary);
    let c = model.confusion;
    let (positives, negatives) = (c.positives(), c.negatives());
    let shares = Cells::new((c.tp, positives), (c.fn_, positives), (c.fp, negatives), (c.tn, negatives));
    let found = format!("{} of {} {}", count(c.tp), count(positives), summary.positive_noun);
    let alarms = format!("{} of {} {}", count(c.fp), count(negatives), summary.negative_noun);
    OperatingPoint {
        step: model.step,
        threshold: model.threshold_text(),
        origin: ThresholdMethod::of(context, model.index).note(context),
        position: ScoreAxis::new(model.sweep, context.settings.scale).of_threshold(model.threshold),
        counts: c.map(count),
        totals: [positives, negatives].map(count),
        shares: shares.map(|(part, whole)| if whole > 0.0 { part / whole } else { 0.0 }),
        grid: context.settings.matrix.grid(summary, model.sweep.lower()),
        sentence: format!("Predicted positive: {found} and {alarms}."),
        assumption: context.settings.params.prevalence.map(level).map(|share| {
            format!("Metrics that depend on the prevalence, such as precision and accuracy, assume {share}.")
        }),
    }
}

pub fn table_rows(context: Context, first: usize, rows: usize) -> Vec<Vec<String>> {
    let sweep = context.selected().sweep;
    let row = |step: usize| {
        let c = sweep.confusion(step);
        let metrics =
            table_metrics(context.settings.terms).map(|metric| metric.text(&c, &context.settings.params));
        [shown_at(sweep, step)].into_iter().chain(c.into_array().map(count)).chain(metrics).collect()
    };
    (first..=sweep.last()).take(rows).map(row).collect()
}
