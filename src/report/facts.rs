//! The numbers that a lesson's text can name, apart from the metrics. docs/lessons.md lists them.

use super::analysis::Analysis;
use super::point::operating_point;
use super::view::View;
use super::weights;
use crate::stats::metric::{Metric, majority_accuracy};
use crate::stats::sweep::Sweep;
use crate::stats::{Value, roc};
use crate::text::numbers::{count, decimal, percent};

/// Counting the pairs so far takes a pass, which only a small sweep can afford on each move.
const MOST_COUNTED_STEPS: usize = 200_000;

pub fn facts(analysis: &Analysis, view: &View) -> Vec<(String, String)> {
    let (point, c) = (operating_point(analysis, view), view.confusion(analysis));
    let (sweep, model) = (&analysis.sweeps[view.selected], &analysis.summary.models[view.selected]);
    let shown = |value: Value, format: fn(f64) -> String| value.map_or("undefined".into(), format);
    let of = |metric: Metric| metric.of(&c, &view.stakes);
    let pairs = c.positives() * c.negatives();
    let in_order =
        |step: usize| (sweep.last() <= MOST_COUNTED_STEPS).then(|| count(roc::pairs_in_order(sweep, step)));
    let named = [
        ("model", view.models[view.selected].name.clone()),
        ("threshold", point.threshold),
        ("tp", point.counts.tp),
        ("fn", point.counts.fn_),
        ("fp", point.counts.fp),
        ("tn", point.counts.tn),
        ("positives", count(c.positives())),
        ("negatives", count(c.negatives())),
        ("rows", count(c.total())),
        ("flagged_rows", count(c.predicted_positives())),
        ("prevalence", percent(c.positives() / c.total())),
        ("majority", shown(majority_accuracy(&c), percent)),
        ("plain_mean", shown(of(Metric::Precision).and_then(|p| Ok((p + of(Metric::Tpr)?) / 2.0)), decimal)),
        ("auc", model.auc.text.clone()),
        ("average_precision", model.average_precision.text.clone()),
        ("all_pairs", count(pairs)),
        ("pairs_in_order", in_order(point.step).unwrap_or_default()),
        ("trace", last_move(analysis, sweep, point.step)),
        (
            "pairs",
            match in_order(point.step) {
                Some(right) if point.step == sweep.last() => {
                    format!("{right} of {} pairs in order: AUC {}", count(pairs), model.auc.text)
                }
                Some(right) => format!("{right} of {} pairs shaded so far", count(pairs)),
                None => format!("The whole area is the AUC, {}", model.auc.text),
            },
        ),
    ];
    let slips = weights::describe(&c).slips.into_iter().map(|slip| (format!("slip_{}", slip.id), slip.gives));
    named
        .into_iter()
        .chain(class_facts(analysis))
        .map(|(name, text)| (name.into(), text))
        .chain(slips)
        .collect()
}

fn class_facts(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let Some(report) = analysis.summary.class_reports.first() else { return Vec::new() };
    let rows = |(truth, predicted): (usize, usize)| &report.matrix[truth][predicted].count;
    let cells = (0..report.classes.len())
        .flat_map(|truth| (0..report.classes.len()).map(move |predicted| (truth, predicted)));
    let worst = cells
        .filter(|(truth, predicted)| truth != predicted)
        .max_by(|&a, &b| rows(a).value.unwrap_or(0.0).total_cmp(&rows(b).value.unwrap_or(0.0)));
    let mut facts = vec![
        ("class_accuracy", report.accuracy.text.clone()),
        ("macro_f1", report.macro_means[2].text.clone()),
        ("macro_auc", report.macro_means[3].text.clone()),
    ];
    if let Some(worst @ (truth, predicted)) = worst {
        let [truth, predicted] = [truth, predicted].map(|class| report.classes[class].name.clone());
        facts.extend([
            ("mix_up_truth", truth),
            ("mix_up_predicted", predicted),
            ("mix_up_rows", rows(worst).text.clone()),
            ("mix_up_share", format!("{}%", report.matrix[worst.0][worst.1].of_row.text)),
        ]);
    }
    if let Some(class) = report.classes.iter().find(|class| class.name == analysis.summary.positive) {
        facts.extend(["class_tp", "class_fn", "class_fp", "class_tn"].into_iter().zip(class.folded.clone()));
    }
    facts
}

fn last_move(analysis: &Analysis, sweep: &Sweep, step: usize) -> String {
    let Some(before) = step.checked_sub(1).map(|step| sweep.tp_fp(step)) else {
        return "Nobody is flagged yet".into();
    };
    let (up, right) = (sweep.tp_fp(step).0 - before.0, sweep.tp_fp(step).1 - before.1);
    let (positive, negative) = (&analysis.summary.positive_noun, &analysis.summary.negative_noun);
    match (up > 0.0, right > 0.0) {
        (true, true) => format!("{} {positive} and {} {negative}: diagonal", count(up), count(right)),
        (true, false) => format!("{} {positive}: up", count(up)),
        _ => format!("{} {negative}: right", count(right)),
    }
}
