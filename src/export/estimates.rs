//! The table of estimates has a row for each measure and a column for each model, ready for a manuscript.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::procedure::Procedure;
use crate::report::parts::{ReportParts, Section};
use crate::text::numbers::{count, decimal, level, p_value, with_interval};
use crate::text::words::{capitalised, shortened};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Markup {
    Html,
    Markdown,
    Latex,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimates {
    /// The first row has the headings.
    rows: Vec<Vec<String>>,
    note: String,
    html: String,
    markdown: String,
    latex: String,
}

const METRICS: [Metric; 8] = {
    use Metric::*;
    [Tpr, Specificity, Precision, Npv, LrPositive, LrNegative, Dor, Accuracy]
};

fn column(context: Context, parts: &ReportParts, model: &ModelAtThreshold) -> Vec<(String, String)> {
    let (settings, summary, c) = (context.settings, model.summary, model.confusion);
    let positive = &context.evaluation.summary.positive_noun;
    let interval = summary.leading_interval(settings.level).ok().map(|(ends, _)| ends);
    let cases = format!("{} ({})", count(c.total()), count(c.positives()));
    let mut cells = vec![
        (format!("{} ({positive})", capitalised(context.noun())), cases),
        ("AUC".into(), with_interval(summary.auc.text.clone(), interval, decimal)),
    ];
    cells.extend(summary.auc_p.map(|p| ("p for AUC = 0.5".into(), p_value(p))));
    let of_analyses =
        |section| parts.estimates.of(section).map(|estimate| (estimate.measure, estimate.value));
    cells.extend(of_analyses(Section::Auc(model.index)).chain(of_analyses(Section::Curve(model.index))));
    if context.has_point(model.index) {
        let side = if summary.lower { "≤" } else { "≥" };
        let threshold = model.threshold_text();
        let rule = if model.threshold_value().is_some() { format!("{side} {threshold}") } else { threshold };
        cells.push(("Threshold".into(), rule));
        cells.push(("TP / FN / FP / TN".into(), c.into_array().map(count).join(" / ")));
        cells.extend(METRICS.map(|metric| {
            let (value, interval) = (metric.text(&c, &settings.params), context.interval(metric, model));
            let corrected = context
                .corrected(model)
                .and_then(|c| model.value(metric).and(metric.of(&c, &model.params)).ok());
            let value =
                corrected.map_or(value.clone(), |own| format!("{value}; corrected {}", (metric.format)(own)));
            (settings.terms.name(metric).into(), with_interval(value, interval, metric.format))
        }));
        cells.extend(of_analyses(Section::Point(model.index)));
    }
    cells
}

fn note(context: Context, procedure: &Procedure) -> String {
    let methods = BTreeSet::from_iter(procedure.models.iter().filter_map(|model| model.auc_interval));
    let methods = Vec::from_iter(methods.iter().map(ToString::to_string));
    let of_auc =
        if methods.is_empty() { String::new() } else { format!("{} for the AUC, ", methods.join(" or ")) };
    let of_rates =
        BTreeSet::from_iter(context.visible().map(|model| context.interval_name(Metric::Tpr, &model)));
    let of_rates = Vec::from_iter(of_rates).join(" or ");
    let intervals = format!(
        "Brackets hold {} confidence intervals: {of_auc}{of_rates} for proportions, and the log method for ratios.",
        level(procedure.level)
    );
    let corrected = "Corrected values allow for the choice of the threshold on the same rows.";
    let corrected = procedure.models.iter().any(|model| model.is_corrected).then(|| corrected.into());
    let assumed = procedure.assumed_prevalence.map(|share| {
        format!("Predictive values, accuracy and net benefit assume a prevalence of {}.", level(share))
    });
    let sentences = [procedure.conditions.sentence(), Some(intervals), corrected, assumed];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

pub fn estimates(context: Context, parts: &ReportParts) -> Estimates {
    let models = Vec::from_iter(context.visible().filter(|_| context.evaluation.summary.has_positive));
    let columns = Vec::from_iter(models.iter().map(|model| column(context, parts, model)));
    // A measure that only some models have goes after the one that it follows there.
    let mut names: Vec<&String> = Vec::new();
    for column in &columns {
        let mut next = 0;
        for (name, _) in column {
            let known = names.iter().position(|&known| known == name);
            if known.is_none() {
                names.insert(next, name);
            }
            next = known.unwrap_or(next) + 1;
        }
    }
    let cell = |column: &Vec<(String, String)>, name: &String| {
        column.iter().find(|(measure, _)| measure == name).map_or("–".into(), |(_, value)| value.clone())
    };
    let heading =
        ["Measure".into()].into_iter().chain(models.iter().map(|model| shortened(model.name, 200))).collect();
    let row = |name: &&String| {
        [name.to_string()].into_iter().chain(columns.iter().map(|column| cell(column, name))).collect()
    };
    let (rows, note) =
        (Vec::from_iter([heading].into_iter().chain(names.iter().map(row))), note(context, &parts.procedure));
    let [html, markdown, latex] = [html, markdown, latex].map(|write| write(&rows, &note));
    Estimates { rows, note, html, markdown, latex }
}

fn escaped(text: &str, escape: impl Fn(char) -> Option<String>) -> String {
    text.chars().map(|c| escape(c).unwrap_or(c.into())).collect()
}

/// The table is styled by attributes, because the page's Content-Security-Policy allows no inline style.
fn html(rows: &[Vec<String>], note: &str) -> String {
    let text = |text: &str| {
        escaped(text, |c| ("&<>\"".contains(c) || !c.is_ascii()).then(|| format!("&#{};", u32::from(c))))
    };
    let line = |(at, cells): (usize, &Vec<String>)| {
        let tag = if at == 0 { "th" } else { "td" };
        let cell = |cell: &String| format!("<{tag} align=\"left\">{}</{tag}>", text(cell));
        format!("<tr>{}</tr>\n", String::from_iter(cells.iter().map(cell)))
    };
    format!(
        "<table border=\"1\" frame=\"hsides\" rules=\"rows\" cellpadding=\"4\" cellspacing=\"0\">\n{}</table>\n<p>{}</p>",
        String::from_iter(rows.iter().enumerate().map(line)),
        text(note)
    )
}

fn markdown(rows: &[Vec<String>], note: &str) -> String {
    let text = |text: &String| escaped(text, |c| "\\`*_[]<>|&~$!".contains(c).then(|| format!("\\{c}")));
    let mut lines = Vec::from_iter(
        rows.iter().map(|cells| format!("| {} |", Vec::from_iter(cells.iter().map(text)).join(" | "))),
    );
    lines.insert(1, format!("|{}", " --- |".repeat(rows[0].len())));
    format!("{}\n\n{note}", lines.join("\n"))
}

fn latex(rows: &[Vec<String>], note: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => Some(format!("\\{c}")),
        '<' | '>' | '|' => Some(format!("${c}$")),
        '[' | ']' | '*' => Some(format!("{{{c}}}")),
        '\\' => Some("\\textbackslash{}".into()),
        '~' | '^' => Some(format!("\\{c}{{}}")),
        '≥' => Some("$\\geq$".into()),
        '≤' => Some("$\\leq$".into()),
        '−' => Some("$-$".into()),
        '–' => Some("--".into()),
        _ => None,
    };
    let line = |cells: &Vec<String>| {
        Vec::from_iter(cells.iter().map(|cell| escaped(cell, escape))).join(" & ") + " \\\\\n"
    };
    let (columns, head, body) =
        ("l".repeat(rows[0].len()), line(&rows[0]), String::from_iter(rows[1..].iter().map(line)));
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n\n{}",
        escaped(note, escape)
    )
}
