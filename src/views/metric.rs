//! This view gives one metric's value, its meaning, and its formula with the counts filled in.

use serde::Serialize;

use crate::metrics::Metric;
use crate::metrics::params::MetricParams;
use crate::model::context::{Context, ModelAtThreshold};
use crate::stats::confusion::{Cells, Confusion};
use crate::text::numbers::{count, level, percent, plain, significant};

const CELLS: Cells<&str> = Cells::new("TP", "FN", "FP", "TN");

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MetricView {
    pub metric: Metric,
    pub name: &'static str,
    pub heading: String,
    /// The meaning follows the counts, as in "160 of 212" "malignant found".
    pub meaning: String,
    pub counts: Option<String>,
    pub value: Option<String>,
    pub interval: Option<String>,
    pub interval_name: String,
    /// This is the value less its optimism, where the same rows chose the threshold. The interval lies around it.
    pub corrected: Option<String>,
    /// The note says why there is no value, or what to compare the value with.
    pub note: Option<String>,
    pub formula: &'static str,
    pub worked: String,
    pub uses: Cells<bool>,
}

/// Only these two nouns are known to have a regular plural.
fn plural(noun: &str) -> String {
    if ["positive", "negative"].contains(&noun) { format!("{noun}s") } else { noun.into() }
}

/// Returns a metric's formula with the numbers in place of its symbols.
pub fn worked(metric: Metric, c: &Confusion, params: &MetricParams) -> String {
    let symbols =
        (metric.symbols)(params).into_iter().map(|(name, value)| (name, plain(significant(value, 6))));
    let numbers = symbols.chain(CELLS.zip(c.map(count)));
    numbers.fold(metric.formula.replace('·', " × "), |text, (symbol, number)| text.replace(symbol, &number))
}

pub fn describe(context: Context, model: &ModelAtThreshold, metric: Metric) -> MetricView {
    let (summary, params) = (&context.evaluation.summary, &model.params);
    let (value, assumed) = (metric.of(&model.confusion, params), metric.assumed_prevalence(params));
    let c = assumed.and_then(|_| params.reweighted(&model.confusion).ok()).unwrap_or(model.confusion);
    let larger = if c.positives() > c.negatives() { &summary.positive_noun } else { &summary.negative_noun };
    let baseline = || format!("always {larger}: {}", percent(c.majority_share()));
    let assumption = assumed.map(|share| format!("at {} prevalence", level(share)));
    let symbols = (metric.symbols)(params);
    let is_zeroed = |cell: &str| symbols.iter().any(|&(name, value)| name.ends_with(cell) && value == 0.0);
    let fraction = metric.fraction(&c).filter(|_| assumed.is_none());
    let interval = context.interval(metric, model).map(|ends| ends.map(metric.format));
    let is_rate = metric.has_interval() || metric.optimum.is_some();
    let corrected = is_rate.then(|| context.corrected_value(metric, model)).flatten();
    MetricView {
        metric,
        name: context.settings.terms.name(metric),
        heading: context.settings.terms.heading(metric),
        meaning: match metric.meaning.split_once("{+}") {
            Some((before, after)) => format!("{before}{}{after}", plural(&summary.positive_noun)),
            None => metric.meaning.replace("{-}", &plural(&summary.negative_noun)),
        },
        counts: fraction.map(|(part, whole)| format!("{} of {}", count(part), count(whole))),
        value: value.ok().map(metric.format),
        interval: interval.map(|[low, high]| format!("{}–{high}", low.trim_end_matches('%'))),
        interval_name: context.interval_name(metric, model),
        corrected: corrected.map(|value| format!("corrected {}", (metric.format)(value))),
        note: match value {
            Err(reason) => Some(reason.0.into()),
            Ok(_) => assumption.or((metric == Metric::Accuracy).then(baseline)),
        },
        formula: metric.formula,
        worked: worked(metric, &c, params),
        uses: CELLS.map(|cell| metric.formula.contains(cell) && !is_zeroed(cell)),
    }
}
