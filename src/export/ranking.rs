//! With three models or more, the text report starts with a table of them, best first.

use crate::metrics::Metric;
use crate::model::context::Context;
use crate::report::parts::{ReportParts, Standing};
use crate::text::numbers::{count, decimal, decimal_or_undefined, level, p_value, range};
use crate::text::words::column_widths;

pub fn table(context: Context, parts: &ReportParts) -> Vec<String> {
    let (standings, settings) = (&parts.standings, context.settings);
    let [interval, tpr, fpr] =
        [format!("{} CI", level(settings.level)), settings.terms.tpr().into(), settings.terms.fpr().into()];
    let mut headings =
        vec!["Model".into(), "AUC".into(), interval, "Holm p vs best".into(), "Threshold".into(), tpr, fpr];
    headings.extend(
        parts
            .shared_rows
            .into_iter()
            .flat_map(|rows| ["Rows".into(), format!("AUC on {} shared", count(rows))]),
    );
    let cells = |standing: &Standing| {
        let (model, best) = (context.model(standing.model), standings[0].model);
        let pair = [model.index.min(best), model.index.max(best)];
        let at_point = |text: String| if context.has_point(model.index) { text } else { "none".into() };
        let own = [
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
        ];
        let shared =
            parts.shared_rows.map(|_| [count(model.confusion.total()), decimal_or_undefined(standing.auc)]);
        own.into_iter().chain(shared.into_iter().flatten()).collect()
    };
    let rows = Vec::from_iter([headings].into_iter().chain(standings.iter().map(cells)));
    let widths = column_widths(&rows);
    let line = |row: &Vec<String>| {
        let numbers = row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("  {:<1$}{2}", row[0], widths[0], String::from_iter(numbers))
    };
    rows.iter().map(line).collect()
}
