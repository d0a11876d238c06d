//! With three models or more, the text report starts with a table of them, best first.

use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::report::parts::ReportParts;
use crate::text::numbers::{decimal, level, p_value, range};
use crate::text::words::column_widths;

/// Returns the visible models, with the highest AUC first.
pub fn ranked(context: Context) -> Vec<ModelAtThreshold> {
    let mut models = Vec::from_iter(context.visible());
    models.sort_by_key(|model| model.summary.rank);
    models
}

pub fn table(context: Context, parts: &ReportParts) -> Vec<String> {
    let (models, settings) = (ranked(context), context.settings);
    let [interval, tpr, fpr] =
        [format!("{} CI", level(settings.level)), settings.terms.tpr().into(), settings.terms.fpr().into()];
    let headings =
        vec!["Model".into(), "AUC".into(), interval, "Holm p vs best".into(), "Threshold".into(), tpr, fpr];
    let cells = |model: &ModelAtThreshold| {
        let pair = [model.index.min(models[0].index), model.index.max(models[0].index)];
        let at_point = |text: String| if context.has_point(model.index) { text } else { "none".into() };
        vec![
            context.legend_name(model.index),
            model.summary.auc.text_or("undefined").into(),
            model
                .summary
                .leading_interval(settings.level)
                .map_or("none".into(), |found| range(found.0, decimal)),
            parts.corrected_p.get(&pair).copied().map_or(String::new(), p_value),
            at_point(model.threshold_text()),
            at_point(model.text(Metric::Tpr)),
            at_point(model.text(Metric::Fpr)),
        ]
    };
    let rows = Vec::from_iter([headings].into_iter().chain(models.iter().map(cells)));
    let widths = column_widths(&rows);
    let line = |row: &Vec<String>| {
        let numbers = row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("  {:<1$}{2}", row[0], widths[0], String::from_iter(numbers))
    };
    rows.iter().map(line).collect()
}
