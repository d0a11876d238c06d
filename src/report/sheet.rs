//! Tables as CSV, with every number in full.

use super::analysis::Analysis;
use super::areas::auc_interval;
use super::cases::RowList;
use super::metrics::interval;
use super::view::View;
use crate::stats::Value;
use crate::stats::confusion::Confusion;
use crate::stats::interval::Interval;
use crate::stats::metric::Metric;
use crate::text::decimal;
use crate::text::numbers::plain;

const COLUMNS: &str = "threshold,tp,fn,fp,tn,tpr,fpr,precision,accuracy,specificity,npv,balanced_accuracy,f1,f_beta,mcc,\
    youden,lr_positive,lr_negative,weighted_accuracy,flagged,cost";

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A spreadsheet would run text that starts like a formula; after an apostrophe it does not.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n']);
    quoted(&if is_formula && decimal::parse(text).is_none() { format!("'{text}") } else { text.into() })
}

fn number(value: Value) -> String {
    // A spreadsheet takes -Infinity for a formula too.
    value.map_or(String::new(), |value| {
        if value == f64::NEG_INFINITY { "\" -Infinity\"".into() } else { plain(value) }
    })
}

fn point(threshold: Option<f64>, c: &Confusion, view: &View) -> String {
    let threshold = threshold.map_or("flag nobody".into(), |threshold| number(Ok(threshold)));
    let metrics = Metric::ALL.map(|metric| number(metric.of(c, &view.stakes)));
    format!("{threshold},{},{}", [c.tp, c.fn_, c.fp, c.tn].map(plain).join(","), metrics.join(","))
}

/// The drawn models' steps are numbered through, so that a long table can be taken in pieces. Empty past its end.
pub fn thresholds(analysis: &Analysis, view: &View, mut first: usize, mut most: usize) -> String {
    let mut lines = if first == 0 { format!("model,{COLUMNS}\r\n") } else { String::new() };
    for model in view.shown(analysis) {
        let (name, sweep) = (text(model.name), model.sweep);
        for step in (first..=sweep.last()).take(most) {
            lines += &format!("{name},{}\r\n", point(sweep.threshold(step), &sweep.confusion(step), view));
            most -= 1;
        }
        first = first.saturating_sub(sweep.last() + 1);
    }
    lines
}

/// One line for each drawn model, at its threshold.
pub fn metrics(analysis: &Analysis, view: &View) -> String {
    let rates = [
        ("tpr", Metric::Tpr),
        ("specificity", Metric::Specificity),
        ("fpr", Metric::Fpr),
        ("precision", Metric::Precision),
        ("npv", Metric::Npv),
    ];
    let ends = |interval: Option<Interval>| interval.map_or(",".into(), |ends| ends.map(plain).join(","));
    let mut lines = format!("model,auc,auc_delong_low,auc_delong_high,average_precision,{COLUMNS},level");
    lines.extend(rates.map(|(name, _)| format!(",{name}_wilson_low,{name}_wilson_high")));
    for model in view.shown(analysis) {
        let (summary, c) = (&analysis.summary.models[model.index], model.sweep.confusion(model.step));
        let [auc, precision] =
            [&summary.auc, &summary.average_precision].map(|it| it.value.map_or(String::new(), plain));
        let point = point(view.models[model.index].threshold.value(model.sweep), &c, view);
        let area = ends(auc_interval(summary, view.level).ok());
        lines += &format!("\r\n{},{auc},{area},{precision},{point},{}", text(model.name), plain(view.level));
        lines.extend(rates.map(|(_, metric)| format!(",{}", ends(interval(metric, &c, view, summary)))));
    }
    lines + "\r\n"
}

/// Each model's matrix of more than two classes, with each class's figures.
pub fn classes(analysis: &Analysis) -> String {
    let mut lines = String::new();
    for report in &analysis.summary.class_reports {
        let predicted: String = report
            .classes
            .iter()
            .map(|class| format!(",{}", quoted(&format!("predicted {}", class.name))))
            .collect();
        lines += &format!("model,true class,precision,recall,f1,auc{predicted}\r\n");
        for (class, row) in report.classes.iter().zip(&report.matrix) {
            let figures = class.figures.iter().chain(row.iter().map(|cell| &cell.count));
            let figures: Vec<String> = figures.map(|it| it.value.map_or(String::new(), plain)).collect();
            lines += &format!("{},{},{}\r\n", text(&report.name), text(&class.name), figures.join(","));
        }
    }
    lines
}

pub fn rows(list: &RowList) -> String {
    let line =
        |cells: &Vec<String>| cells.iter().map(|cell| text(cell)).collect::<Vec<_>>().join(",") + "\r\n";
    [&list.headings].into_iter().chain(&list.rows).map(line).collect()
}
