//! The text report is for a person at a terminal.

use super::overview::{has_own_parameters, overview};
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::terms::Terms;
use crate::model::classes::{ClassMetrics, ClassReport};
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::labels::LabelReport;
use crate::report::parts::{ReportParts, Section, table_line};
use crate::stats::auc_inference::AucMethod;
use crate::text::numbers::{decimal, equals, level, p_value, range};
use crate::text::words::{quoted, shortened};
use crate::views::metric::describe;
use crate::views::{auc, design};

/// Of more models than this, only the best are described in full, unless the user has named them.
const MOST_DESCRIBED: usize = 6;

#[derive(Clone, Copy)]
pub struct Extent {
    pub has_all_metrics: bool,
    pub are_named: bool,
}

pub fn report(context: Context, parts: &ReportParts, files: &[&str], extent: Extent) -> String {
    let (summary, label) = (&context.evaluation.summary, quoted(&context.evaluation.summary.label));
    if !summary.label_reports.is_empty() {
        return Vec::from_iter(summary.label_reports.iter().map(labels)).join("\n\n");
    }
    if !summary.has_positive {
        let lines = Vec::from_iter(
            summary.class_reports.iter().flat_map(|report| classes(report, context.settings.terms)),
        );
        let answers = String::from_iter(parts.text.of(Section::AllModels).map(|line| line + "\n"));
        return format!("Label: {label}. {}\n{answers}{}", design::sentence(context), lines.join("\n"));
    }
    let more = if extent.has_all_metrics { "" } else { " --all-metrics and --json give more." };
    let mut lines = overview(context, parts, files);
    lines.push(format!("Ranges are {} confidence intervals.{more}", level(context.settings.level)));
    let (lead, mut described) = (context.lead(), context.visible_indices());
    let all = described.len();
    if all > MOST_DESCRIBED && !extent.are_named {
        let best = parts.standings.iter().enumerate().filter(|&(rank, own)| rank < 3 || own.model == lead);
        described = best.map(|(_, standing)| standing.model).collect();
    }
    described.sort_by_key(|&model| model != lead);
    let of_section =
        |section| parts.details.of(section).filter(|_| extent.has_all_metrics).chain(parts.text.of(section));
    let mut blocks = Vec::from_iter(described.iter().map(|&index| {
        let own =
            if extent.has_all_metrics { metrics(context, &context.model(index)) } else { Default::default() };
        let sections =
            own.into_iter().zip([Section::Auc(index), Section::Curve(index), Section::Point(index)]);
        (
            context.short_name(index),
            Vec::from_iter(sections.flat_map(|(own, section)| own.into_iter().chain(of_section(section)))),
        )
    }));
    let pairs = parts.pairs.keys().filter(|pair| pair.iter().all(|model| described.contains(model)));
    blocks.extend(pairs.map(|&pair| {
        (
            pair.map(|model| context.short_name(model)).join(" against "),
            of_section(Section::Pair(pair)).collect(),
        )
    }));
    blocks.retain(|(_, lines)| !lines.is_empty());
    lines.extend(blocks.iter().map(|(heading, lines)| format!("\n{heading}\n{}", lines.join("\n"))));
    if described.len() < all && !blocks.is_empty() {
        let advice = "Name others with --score, or get all of them with --json.";
        lines.push(format!("\n{} of the {all} models are described in full. {advice}", described.len()));
    }
    lines.join("\n")
}

/// Returns the lines on the AUC, on the whole curve, and on the operating point.
fn metrics(context: Context, model: &ModelAtThreshold) -> [Vec<String>; 3] {
    let (summary, confidence, note) =
        (model.summary, context.settings.level, |note: String| table_line("", "", &note));
    let mut of_auc = vec![
        format!("  {}", summary.rows),
        table_line("AUC", &summary.auc.text, &auc::interval_text(summary, confidence)),
    ];
    if let Ok((_, AucMethod::Newcombe)) = summary.leading_interval(confidence)
        && let Ok((ends, _)) = summary.estimate.interval(confidence)
    {
        of_auc.push(note(format!("{} DeLong interval {}", level(confidence), range(ends, decimal))));
    }
    let test = summary.test_against_chance();
    of_auc.extend(summary.auc_p.map(|p| note(format!("against 0.5, {test} p {}", equals(&p_value(p))))));
    let of_curve = CurveMetric::ALL
        .iter()
        .map(|&metric| table_line(metric.name, &summary.curve_metric(metric).text, ""));
    let line = |&metric: &Metric| {
        let view = describe(context, model, metric);
        let interval =
            view.interval.map(|interval| format!("{} {} {interval}", level(confidence), view.interval_name));
        let notes = Vec::from_iter([view.counts, view.corrected, interval, view.note].into_iter().flatten());
        table_line(view.name, view.value.as_deref().unwrap_or("undefined"), &notes.join("; "))
    };
    let is_listed =
        |&&metric: &&Metric| (metric.symbols)(&model.params).is_empty() || has_own_parameters(metric, model);
    let rule = format!("\n  At the threshold {}:", model.rule_text());
    let of_point = [rule].into_iter().chain(Metric::ALL.iter().filter(is_listed).map(line));
    [of_auc, of_curve.collect(), of_point.filter(|_| context.has_point(model.index)).collect()]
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
