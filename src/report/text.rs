//! The report for a person at a terminal.

use super::areas::{auc_interval_text, partial_area};
use super::classes::ClassReport;
use super::decision::answer;
use super::dossier::Dossier;
use super::hull;
use super::point::operating_point;
use super::threshold::Threshold;
use super::view::View;
use crate::stats::metric::{Metric, MetricParams};
use crate::text::numbers::{self, level};
use crate::text::words::{quoted, shortened};

pub fn report(dossier: &Dossier) -> String {
    let (analysis, view) = (&dossier.study.analysis, dossier.view);
    let summary = &analysis.summary;
    if !summary.has_positive {
        let reports = summary.class_reports.iter().flat_map(classes);
        return [format!("Label: {}.", quoted(&summary.label))]
            .into_iter()
            .chain(reports)
            .collect::<Vec<_>>()
            .join("\n");
    }
    let mut lines =
        vec![format!("Label: {}. Positive class: {}.", quoted(&summary.label), quoted(&summary.positive))];
    for model in view.shown(analysis) {
        lines.extend([String::new(), view.short_name(model.index)]);
        lines.extend(areas(dossier, model.index));
        lines.push(String::new());
        lines.extend(
            dossier.follows_goal().then(|| format!("  {}", answer(analysis, view, model.index).text)),
        );
        if dossier.has_point(model.index) {
            lines.extend(point(dossier, &View { selected: model.index, ..view.clone() }));
        }
        for choice in dossier.choices.iter().filter(|it| it.model == model.index) {
            lines.push(format!("  Bootstrap: {}", choice.sentences[1]));
        }
        for validation in dossier.findings.validations.iter().filter(|it| it.model == model.index) {
            lines.extend([String::new(), format!("  Will it hold? By {}.", validation.method)]);
            lines.extend(validation.sentences.iter().map(|sentence| format!("  {sentence}")));
        }
    }
    for (comparison, disagreement) in &dossier.comparisons {
        let [a, b] = comparison.pair.map(|model| view.short_name(model));
        let band = dossier.findings.differences.iter().find(|band| band.pair == comparison.pair);
        let said = [
            Some(&comparison.sentence),
            Some(&comparison.basis),
            disagreement.as_ref().map(|it| &it.sentence),
        ];
        lines.extend([String::new(), format!("{a} against {b}")]);
        lines.extend(
            said.into_iter()
                .flatten()
                .chain(band.into_iter().flat_map(|it| [&it.verdict, &it.method]))
                .map(|it| format!("  {it}")),
        );
    }
    lines.extend((!dossier.comparisons.is_empty()).then(|| format!("\n{}", hull::describe(analysis, view))));
    lines.join("\n")
}

fn areas(dossier: &Dossier, index: usize) -> Vec<String> {
    let (analysis, view) = (&dossier.study.analysis, dossier.view);
    let model = &analysis.summary.models[index];
    let mut lines = vec![
        format!("  {}", model.rows),
        entry("AUC", &model.auc.text, &auc_interval_text(model, view.level)),
    ];
    for band in dossier.findings.bands.iter().filter(|it| it.model == index) {
        lines.push(entry(
            "",
            "",
            &format!("{} bootstrap percentile interval {}", level(view.level), band.text),
        ));
    }
    if let Some([raw, standardised]) = partial_area(&analysis.sweeps[index], view) {
        let note =
            format!("over FPR {}; standardised {standardised}", numbers::range(view.zoom, numbers::plain));
        lines.push(entry("Partial AUC", &raw, &note));
    }
    lines.push(entry("Average precision", &model.average_precision.text, ""));
    lines.extend(
        dossier.folds.iter().filter(|it| it.model == index).map(|it| format!("  Folds: {}", it.text)),
    );
    lines
}

fn point(dossier: &Dossier, view: &View) -> Vec<String> {
    let analysis = &dossier.study.analysis;
    let (point, usual) = (operating_point(analysis, view), MetricParams::default());
    let rule = match view.threshold() {
        Threshold::Nobody => "Nobody is flagged.".into(),
        _ => format!(
            "Flagged at {} or {}.",
            point.threshold,
            if analysis.sweeps[view.selected].lower() { "less" } else { "more" }
        ),
    };
    let cells = &point.counts;
    let mut lines = vec![
        format!("  {rule} {}", point.sentence),
        format!("  TP {}   FN {}   FP {}   TN {}", cells.tp, cells.fn_, cells.fp, cells.tn),
    ];
    let is_wanted = |metric: Metric| match metric {
        Metric::FBeta => view.stakes.beta != usual.beta,
        Metric::WeightedAccuracy => view.stakes.weights != usual.weights,
        Metric::Cost => view.stakes.costs != usual.costs,
        _ => true,
    };
    for metric in point.metrics.into_iter().filter(|it| is_wanted(it.metric)) {
        let interval = metric.interval.map(|interval| format!("{} Wilson {interval}", level(view.level)));
        let notes: Vec<String> = metric.counts.into_iter().chain(interval).chain(metric.note).collect();
        lines.push(entry(&metric.name, metric.value.as_deref().unwrap_or("undefined"), &notes.join("; ")));
    }
    lines
}

fn classes(report: &ClassReport) -> Vec<String> {
    let names: Vec<String> = report.classes.iter().map(|class| shortened(&class.name, 12)).collect();
    let cells = report.matrix.iter().flatten().map(|cell| &cell.count.text);
    let width = names.iter().chain(cells).map(|text| text.chars().count()).max().unwrap_or(0) + 2;
    let line = |name: &str, width: usize, cells: Vec<&str>| {
        format!("  {name:<14}{}", cells.iter().map(|cell| format!("{cell:>width$}")).collect::<String>())
    };
    let figures = |name: &str, figures: &[super::analysis::Figure]| {
        line(
            name,
            11,
            figures
                .iter()
                .map(|it| if it.value.is_some() { it.text.as_str() } else { "undefined" })
                .collect(),
        )
    };
    let mut lines =
        vec![String::new(), shortened(&report.name, 100), format!("  {}", report.rows), String::new()];
    lines.push(line("true \\ called", width, names.iter().map(String::as_str).collect()));
    lines.extend(
        names
            .iter()
            .zip(&report.matrix)
            .map(|(name, row)| line(name, width, row.iter().map(|it| it.count.text.as_str()).collect())),
    );
    lines.extend([String::new(), line("", 11, vec!["Precision", "Recall", "F1", "AUC"])]);
    lines.extend(names.iter().zip(&report.classes).map(|(name, class)| figures(name, &class.figures)));
    lines.extend([figures("Macro mean", &report.macro_means), String::new()]);
    lines.push(entry("Accuracy", &report.accuracy.text, "also the micro mean of precision, recall and F1"));
    lines.push(entry("Hand and Till's AUC", &report.hand_till.text, ""));
    lines
}

fn entry(name: &str, value: &str, note: &str) -> String {
    format!("  {name:<26}{value:>9}  {note}").trim_end().into()
}
