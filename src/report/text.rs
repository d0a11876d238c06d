//! The report for a person at a terminal.

use super::analysis::Analysis;
use super::point::operating_point;
use super::threshold::Threshold;
use super::view::View;
use crate::input::trouble::{quoted, shortened};
use crate::stats::metric::{Metric, Stakes};

pub fn report(analysis: &Analysis, view: &View) -> String {
    let summary = &analysis.summary;
    let mut lines =
        vec![format!("Label: {}. Positive class: {}.", quoted(&summary.label), quoted(&summary.positive))];
    for (selected, model) in summary.models.iter().enumerate() {
        let view = View { selected, ..view.clone() };
        let point = operating_point(analysis, &view);
        let rule = match view.threshold() {
            Threshold::Nobody => "Nobody is flagged.".into(),
            _ => format!("Flagged at {} or {}.", point.threshold, if model.lower { "less" } else { "more" }),
        };
        let cells = &point.counts;
        lines.extend([
            String::new(),
            shortened(&model.name, 100),
            format!("  {}", model.rows),
            entry("AUC", &model.auc.text, ""),
            entry("Average precision", &model.average_precision.text, ""),
            String::new(),
            format!("  {rule} {}", point.sentence),
            format!("  TP {}   FN {}   FP {}   TN {}", cells.tp, cells.fn_, cells.fp, cells.tn),
        ]);
        for metric in point.metrics {
            let has_own_weights = view.stakes.weights != Stakes::default().weights;
            if metric.metric == Metric::FBeta || metric.metric == Metric::WeightedAccuracy && !has_own_weights
            {
                continue;
            }
            let notes: Vec<String> = metric.counts.into_iter().chain(metric.note).collect();
            lines.push(entry(
                &metric.name,
                metric.value.as_deref().unwrap_or("undefined"),
                &notes.join("; "),
            ));
        }
    }
    lines.join("\n")
}

fn entry(name: &str, value: &str, note: &str) -> String {
    format!("  {name:<26}{value:>9}  {note}").trim_end().into()
}
