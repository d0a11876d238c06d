//! The text report is for a person at a terminal.

use super::ranking;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::params::MetricParams;
use crate::metrics::terms::Terms;
use crate::model::classes::{ClassMetrics, ClassReport};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::labels::LabelReport;
use crate::model::threshold::Threshold;
use crate::report::parts::{ReportParts, Section, table_line};
use crate::stats::auc_inference::AucMethod;
use crate::text::numbers::{decimal, equals, level, p_value, range};
use crate::text::words::{quoted, quoted_list, shortened};
use crate::views::auc;
use crate::views::decision::recommendation;
use crate::views::design;
use crate::views::metric::describe;
use crate::views::operating_point::operating_point;

/// Of more models than this, only the best are described in full, unless the user has named them.
const MOST_DESCRIBED: usize = 6;

pub fn report(context: Context, parts: &ReportParts, are_named: bool) -> String {
    let (summary, label) = (&context.evaluation.summary, quoted(&context.evaluation.summary.label));
    if !summary.label_reports.is_empty() {
        return Vec::from_iter(summary.label_reports.iter().map(labels)).join("\n\n");
    }
    if !summary.has_positive {
        let lines = Vec::from_iter(
            summary.class_reports.iter().flat_map(|report| classes(report, context.settings.terms)),
        );
        return format!("Label: {label}.\n{}", lines.join("\n"));
    }
    let mut lines = vec![format!("Label: {label}. Positive class: {}.", quoted(&summary.positive))];
    lines.extend(design::sentence(context));
    if !summary.features.is_empty() {
        let features = quoted_list(&summary.features);
        lines.push(format!("Features, which --role score=COLUMN adds as models: {features}."));
    }
    let (lead, mut models) = (context.lead(), Vec::from_iter(context.visible()));
    let all = models.len();
    if all > 2 {
        lines.extend([String::new()].into_iter().chain(ranking::table(context, parts)));
        lines.extend(parts.text.of(Section::AllModels).map(|text| format!("\n{text}")));
    }
    if all > MOST_DESCRIBED && !are_named {
        let described =
            parts.standings.iter().enumerate().filter(|&(rank, own)| rank < 3 || own.model == lead);
        models = described.map(|(_, standing)| context.model(standing.model)).collect();
    }
    models.sort_by_key(|model| model.index != lead);
    let described = Vec::from_iter(models.iter().map(|model| model.index));
    for model @ ModelAtThreshold { index, summary, .. } in models {
        lines.push(format!("\n{}\n  {}", context.short_name(index), summary.rows));
        let (confidence, note) = (context.settings.level, |note: String| table_line("", "", &note));
        lines.push(table_line("AUC", &summary.auc.text, &auc::interval_text(summary, confidence)));
        if let Ok((_, AucMethod::Newcombe)) = summary.leading_interval(confidence)
            && let Ok((ends, _)) = summary.estimate.interval(confidence)
        {
            lines.push(note(format!("{} DeLong interval {}", level(confidence), range(ends, decimal))));
        }
        let test = summary.test_against_chance();
        lines.extend(summary.auc_p.map(|p| note(format!("against 0.5, {test} p {}", equals(&p_value(p))))));
        lines.extend(parts.text.of(Section::Auc(index)));
        for &metric in CurveMetric::ALL {
            lines.push(table_line(metric.name, &summary.curve_metric(metric).text, ""));
        }
        lines.extend(parts.text.of(Section::Curve(index)).chain([String::new()]));
        if context.follows_goal(index) {
            lines.push(format!("  {}", recommendation(context, index).text));
        }
        if context.has_point(index) {
            lines.extend(point(context, &model));
        }
        lines.extend(parts.text.of(Section::Point(index)));
    }
    let pairs = parts.pairs.keys().filter(|pair| pair.iter().all(|model| described.contains(model)));
    lines.extend(pairs.flat_map(|&pair| parts.text.of(Section::Pair(pair))));
    lines.extend(parts.text.of(Section::AllPairs));
    lines.extend(parts.text.of(Section::AllModels).filter(|_| all <= 2));
    if described.len() < all {
        let advice = "Name others with --score, or get all of them with --json.";
        lines.push(format!("\n{} of the {all} models are described in full. {advice}", described.len()));
    }
    lines.join("\n")
}

fn point(context: Context, model: &ModelAtThreshold) -> Vec<String> {
    let (point, settings) = (operating_point(context, model.index), context.settings);
    let side = if model.sweep.lower() { "less" } else { "more" };
    let origin = point.origin.map_or(String::new(), |origin| format!(" ({origin})"));
    let rule = match model.threshold {
        Threshold::None => format!("No case is predicted positive{origin}."),
        _ => format!("Threshold: {} or {side}{origin}.", point.threshold),
    };
    let [tp, fn_, fp, tn] = point.counts.into_array();
    let mut lines = vec![format!("  {rule} {}\n  TP {tp}   FN {fn_}   FP {fp}   TN {tn}", point.sentence)];
    // A metric with parameters is listed only when the user has set them.
    let is_listed = |metric: Metric| {
        let symbols = (metric.symbols)(&model.params);
        symbols.is_empty() || symbols != (metric.symbols)(&MetricParams::default())
    };
    for metric in Metric::ALL
        .iter()
        .filter(|&&metric| is_listed(metric))
        .map(|&metric| describe(context, model, metric))
    {
        let interval = metric
            .interval
            .map(|interval| format!("{} {} {interval}", level(settings.level), metric.interval_name));
        let notes: Vec<String> =
            [metric.counts, metric.corrected, interval, metric.note].into_iter().flatten().collect();
        let value = metric.value.as_deref().unwrap_or("undefined");
        lines.push(table_line(metric.name, value, &notes.join("; ")));
    }
    lines
}

fn classes(report: &ClassReport, terms: Terms) -> Vec<String> {
    let names: Vec<String> = report.classes.iter().map(|class| shortened(&class.name, 12)).collect();
    let cells = report.matrix.iter().flatten().map(|cell| &cell.count.text);
    let width = names.iter().chain(cells).map(|text| text.chars().count()).max().unwrap_or(0) + 2;
    let line = |name: &str, width: usize, cells: Vec<&str>| {
        format!("  {name:<16}{}", cells.iter().map(|cell| format!("{cell:>width$}")).collect::<String>())
    };
    let metrics = |name, all: &ClassMetrics| {
        line(name, 12, all.named().map(|named| named.1.text_or("undefined")).into())
    };
    let mut lines = vec![format!("\n{}\n  {}\n", shortened(&report.name, 100), report.rows)];
    lines.push(match report.matrix.is_empty() {
        true => "  The confusion matrix is too large to print. The JSON and the CSV have it.".into(),
        false => line("true \\ predicted", width, names.iter().map(String::as_str).collect()),
    });
    for (name, row) in names.iter().zip(&report.matrix) {
        lines.push(line(name, width, row.iter().map(|cell| cell.count.text.as_str()).collect()));
    }
    let headings = line("", 12, vec![&terms.heading(Metric::Precision), terms.recall(), "F1", "AUC"]);
    lines.extend([String::new(), headings]);
    lines.extend(names.iter().zip(&report.classes).map(|(name, class)| metrics(name, &class.metrics)));
    lines.extend([metrics("Macro mean", &report.macro_means), String::new()]);
    let note = "also the micro mean of precision, recall and F1";
    lines.push(table_line("Accuracy", &report.accuracy.text, note));
    lines.push(table_line("Hand and Till's AUC", &report.hand_till.text, ""));
    lines.extend(report.notes.iter().map(|note| format!("  {note}")));
    lines
}

fn labels(report: &LabelReport) -> String {
    let line = |name: &str, cells: [&str; 4]| {
        format!("\n  {:<25}{}", shortened(name, 24), cells.map(|cell| format!("{cell:>18}")).concat())
    };
    let rows = report.labels.iter().chain(&report.means);
    let rows = rows.map(|label| line(&label.name, label.numbers().map(|number| number.text_or("undefined"))));
    let headings = line("Label", ["Positives", "Negatives", "AUC", "Average precision"]);
    format!("{}\n  {}\n{headings}{}", shortened(&report.name, 100), report.rows, String::from_iter(rows))
}
