//! A lesson's text can name these variables in braces. docs/lessons.md lists them.

use super::slips::slips;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::evaluation::Summary;
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::roc;
use crate::stats::sweep::Sweep;
use crate::text::numbers::{count, decimal_or_undefined, percent, plain};

/// Counting the pairs so far takes a pass over the sweep, which only a short sweep can afford on each move.
pub const MOST_COUNTED_STEPS: usize = 200_000;

pub fn lesson_variables(context: Context) -> Vec<(String, String)> {
    let ModelAtThreshold { name, summary: model, sweep, threshold, step, .. } = context.selected();
    let (summary, params) = (&context.evaluation.summary, &context.settings.params);
    let c = sweep.confusion(step);
    let of = |metric: Metric| metric.of(&c, params);
    let plain_mean = of(Metric::Precision).and_then(|precision| Ok((precision + of(Metric::Tpr)?) / 2.0));
    let (in_order, progress) = pairs_so_far(context.selected());
    let named = [
        ("model", name.into()),
        ("threshold", threshold.shown(sweep)),
        ("plain_mean", decimal_or_undefined(plain_mean.ok())),
        ("auc", model.auc.text.clone()),
        ("pairs_in_order", in_order.unwrap_or_default()),
        ("trace", last_move(summary, sweep, step)),
        ("pairs", progress),
        ("cost_fn", plain(params.costs.fn_)),
        ("cost_fp", plain(params.costs.fp)),
    ];
    let metrics = Metric::ALL.iter().map(|metric| (metric.id(), metric.text(&c, params)));
    let of_curve =
        CurveMetric::ALL.iter().map(|&metric| (metric.id(), model.curve_metric(metric).text.clone()));
    let slips = slips(&c).into_iter().map(|slip| (format!("slip_{}", slip.id), slip.gives));
    let all =
        named.into_iter().chain(counts(&c)).chain(metrics).chain(of_curve).chain(class_variables(summary));
    all.map(|(name, text)| (name.into(), text)).chain(slips).collect()
}

/// Returns the variables that follow from the confusion matrix alone.
pub fn counts(c: &Confusion) -> [(&'static str, String); 11] {
    [
        ("tp", count(c.tp)),
        ("fn", count(c.fn_)),
        ("fp", count(c.fp)),
        ("tn", count(c.tn)),
        ("positives", count(c.positives())),
        ("negatives", count(c.negatives())),
        ("rows", count(c.total())),
        ("flagged_rows", count(c.predicted_positives())),
        ("all_pairs", count(c.positives() * c.negatives())),
        ("prevalence", percent(c.positives() / c.total())),
        ("majority", percent(c.majority_share())),
    ]
}

/// Returns the number of pairs in order up to the threshold, if it is quick to count, and a caption about it.
pub fn pairs_so_far(
    ModelAtThreshold { summary, sweep, step, confusion: c, .. }: ModelAtThreshold,
) -> (Option<String>, String) {
    let (pairs, auc) = (count(c.positives() * c.negatives()), &summary.auc.text);
    let in_order = (sweep.last() <= MOST_COUNTED_STEPS).then(|| count(roc::pairs_in_order(sweep, step)));
    let caption = match &in_order {
        Some(right) if step == sweep.last() => format!("{right} of {pairs} pairs in order: AUC {auc}"),
        Some(right) => format!("{right} of {pairs} pairs shaded so far"),
        None => format!("The whole area is the AUC, {auc}"),
    };
    (in_order, caption)
}

fn class_variables(summary: &Summary) -> Vec<(&'static str, String)> {
    let Some(report) = summary.class_reports.first() else { return Vec::new() };
    let classes = report.matrix.len();
    let cells = (0..classes).flat_map(|truth| (0..classes).map(move |predicted| (truth, predicted)));
    let rows = |&(truth, called): &(usize, usize)| report.matrix[truth][called].count.value.unwrap_or(0.0);
    let worst = cells.filter(|(truth, called)| truth != called).max_by(|a, b| rows(a).total_cmp(&rows(b)));
    let mut variables = vec![
        ("class_accuracy", report.accuracy.text.clone()),
        ("macro_f1", report.macro_means.f1.text.clone()),
        ("macro_auc", report.macro_means.auc.text.clone()),
    ];
    if let Some((truth, predicted)) = worst {
        let cell = &report.matrix[truth][predicted];
        variables.extend([
            ("mix_up_truth", report.classes[truth].name.clone()),
            ("mix_up_predicted", report.classes[predicted].name.clone()),
            ("mix_up_rows", cell.count.text.clone()),
            ("mix_up_share", format!("{}%", cell.of_row.text)),
        ]);
    }
    if let Some(class) = report.classes.iter().find(|class| class.name == summary.positive) {
        let names = Cells::new("class_tp", "class_fn", "class_fp", "class_tn");
        variables.extend(names.zip(class.one_vs_rest.clone()));
    }
    variables
}

pub fn last_move(summary: &Summary, sweep: &Sweep, step: usize) -> String {
    let Some(before) = step.checked_sub(1).map(|step| sweep.tp_fp(step)) else {
        return "No case is predicted positive yet".into();
    };
    let (up, right) = (sweep.tp_fp(step).0 - before.0, sweep.tp_fp(step).1 - before.1);
    let (positive, negative) = (&summary.positive_noun, &summary.negative_noun);
    match (up > 0.0, right > 0.0) {
        (true, true) => format!("{} {positive} and {} {negative}: diagonal", count(up), count(right)),
        (true, false) => format!("{} {positive}: a step up", count(up)),
        _ => format!("{} {negative}: a step right", count(right)),
    }
}
