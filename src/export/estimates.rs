//! The table of estimates has a row for each measure and a column for each model, ready for a manuscript.

use std::collections::BTreeSet;

use serde::Serialize;

use super::markup::Markup;
use crate::metrics::Metric;
use crate::metrics::terms::Terms;
use crate::model::context::{Context, ModelAtThreshold};
use crate::model::procedure::{ModelProcedure, Procedure};
use crate::report::parts::{PaperTable, ReportParts, Section};
use crate::text::numbers::{count, decimal, level, with_interval};
use crate::text::voice::Voice;
use crate::text::words::{capitalised, merged, shortened};
use crate::views::decision::origin_text;

#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimates {
    tables: Vec<PaperTable>,
    note: String,
    html: String,
    markdown: String,
    latex: String,
}

/// A column has each measure's name and its text, for one model.
pub type Column = Vec<(String, String)>;

const METRICS: [Metric; 9] = {
    use Metric::*;
    [Tpr, Fpr, Specificity, Precision, Npv, LrPositive, LrNegative, Dor, Accuracy]
};

/// A ratio keeps about three significant digits.
fn ratio(value: f64) -> String {
    match value {
        100.0.. => count(value.round()),
        10.0.. => format!("{value:.1}"),
        1.0.. => format!("{value:.2}"),
        _ => decimal(value),
    }
}

fn rates(context: Context, model: &ModelAtThreshold, metric: Metric) -> Column {
    let (terms, interval) = (context.settings.terms, context.interval(metric, model));
    let format = if metric.is_proportion() { metric.format } else { ratio };
    let (name, text) = (terms.name(metric), model.value(metric).map_or("undefined".into(), format));
    match context.corrected_value(metric, model) {
        None => vec![(name.into(), with_interval(text, interval, format))],
        Some(value) => vec![
            (name.into(), text),
            (format!("{}, corrected", terms.heading(metric)), with_interval(format(value), interval, format)),
        ],
    }
}

fn column(context: Context, parts: &ReportParts, model: &ModelAtThreshold) -> Column {
    let (settings, summary, c) = (context.settings, model.summary, model.confusion);
    let (positive, [positives, negatives]) = (&context.evaluation.summary.positive_noun, summary.cases);
    let size = |name: &str, all: f64, positives: f64| {
        (format!("{name} ({positive})"), format!("{} ({})", count(all), count(positives)))
    };
    let mut cells = vec![size(&capitalised(context.noun()), positives + negatives, positives)];
    cells.extend(summary.has_weights.then(|| size("Total weight", c.total(), c.positives())));
    let interval = summary.leading_interval(settings.level).ok().map(|(ends, _)| ends);
    cells.push(("AUC".into(), with_interval(summary.auc.text.clone(), interval, decimal)));
    cells.extend(summary.auc_p.map(|p| ("p for AUC = 0.5".into(), Voice::Paper.p_value(p))));
    let of_analyses =
        |section| parts.estimates.of(section).map(|estimate| (estimate.measure, estimate.value));
    cells.extend(of_analyses(Section::Auc(model.index)).chain(of_analyses(Section::Curve(model.index))));
    if context.has_point(model.index) {
        cells.push(("Threshold".into(), model.rule_text()));
        let unit = if summary.has_weights { ", by weight" } else { "" };
        cells.push((format!("TP / FN / FP / TN{unit}"), c.into_array().map(count).join(" / ")));
        // Accuracy has no interval at an assumed prevalence.
        let is_listed = |&metric: &Metric| match metric {
            Metric::Fpr => settings.terms == Terms::Ml,
            Metric::Accuracy => settings.params.prevalence.is_none(),
            _ => true,
        };
        cells.extend(METRICS.into_iter().filter(is_listed).flat_map(|metric| rates(context, model, metric)));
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
        "Ranges are {} confidence intervals: {of_auc}{of_rates} for proportions, and the log method for likelihood and odds ratios.",
        level(procedure.level)
    );
    let corrected = "Corrected values allow for the choice of the threshold on the same data.";
    let corrected = procedure.models.iter().any(|model| model.is_corrected).then(|| corrected.into());
    let assumed = procedure.assumed_prevalence.map(|share| {
        format!("Predictive values and any net benefit assume a prevalence of {}; the predictive values take their intervals from the likelihood ratios.", level(share))
    });
    let origin = |model: &ModelProcedure| {
        let how = model.threshold.map(|method| format!("threshold: {}.", origin_text(method, context)));
        (context.short_name(model.index), Vec::from_iter(how))
    };
    let terms = "AUC: area under the ROC curve. TP, FN, FP, TN: true positives, false negatives, false positives and true negatives.";
    let mut sentences =
        [context.subject_sentences(), merged(procedure.models.iter().map(origin).collect())].concat();
    sentences.extend([Some(intervals), corrected, assumed, Some(terms.into())].into_iter().flatten());
    sentences.join(" ")
}

/// Returns a row for each measure. One that only some models have goes after the one that it follows there.
pub fn side_by_side(columns: &[Column]) -> Vec<Vec<String>> {
    let mut names: Vec<&String> = Vec::new();
    for column in columns {
        let mut next = 0;
        for (name, _) in column {
            let known = names.iter().position(|&known| known == name);
            if known.is_none() {
                names.insert(next, name);
            }
            next = known.unwrap_or(next) + 1;
        }
    }
    let cell = |column: &Column, name: &String| {
        column.iter().find(|(measure, _)| measure == name).map_or("–".into(), |(_, value)| value.clone())
    };
    let row = |name: &String| {
        [name.clone()].into_iter().chain(columns.iter().map(|column| cell(column, name))).collect()
    };
    names.into_iter().map(row).collect()
}

pub fn estimates(context: Context, parts: &ReportParts) -> Estimates {
    let models = Vec::from_iter(context.visible().filter(|_| context.evaluation.summary.has_positive));
    let mut rows = side_by_side(&Vec::from_iter(models.iter().map(|model| column(context, parts, model))));
    rows.insert(
        0,
        ["Measure".into()].into_iter().chain(models.iter().map(|model| shortened(model.name, 200))).collect(),
    );
    let (tables, note) =
        ([&[PaperTable { title: None, rows }], &parts.tables[..]].concat(), note(context, &parts.procedure));
    let [html, markdown, latex] =
        [Markup::Html, Markup::Markdown, Markup::Latex].map(|markup| markup.document(&tables, &note));
    Estimates { tables, note, html, markdown, latex }
}
