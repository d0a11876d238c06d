//! With three models or more, the text report starts with a table of them, best first.

use crate::metrics::Metric;
use crate::model::context::{Context, ModelAtThreshold};
use crate::report::draft::Draft;
use crate::text::numbers::{decimal, level, p_value, range};
use crate::views::operating_point::operating_point;

/// Returns the visible models, with the highest AUC first.
pub fn ranked(context: Context) -> Vec<ModelAtThreshold> {
    let mut models = Vec::from_iter(context.visible());
    models.sort_by_key(|model| model.summary.rank);
    models
}

pub fn table(context: Context, draft: &Draft) -> Vec<String> {
    let (models, settings) = (ranked(context), context.settings);
    let [interval, tpr, fpr] =
        [format!("{} CI", level(settings.level)), settings.terms.tpr().into(), settings.terms.fpr().into()];
    let headings =
        ["Model".into(), "AUC".into(), interval, "Holm p vs best".into(), "Threshold".into(), tpr, fpr];
    let cells = |model: &ModelAtThreshold| {
        let pair = [model.index.min(models[0].index), model.index.max(models[0].index)];
        let at_point = |text: String| if context.has_point(model.index) { text } else { "none".into() };
        [
            context.name_within(model.index, 28),
            model.summary.auc.text_or("undefined").into(),
            model.summary.leading_interval(settings.level).map_or("none".into(), |it| range(it.0, decimal)),
            draft.corrected_p.get(&pair).copied().map_or(String::new(), p_value),
            at_point(operating_point(context, model.index).threshold),
            at_point(model.text(Metric::Tpr)),
            at_point(model.text(Metric::Fpr)),
        ]
    };
    let rows = Vec::from_iter([headings].into_iter().chain(models.iter().map(cells)));
    let widths: [usize; 7] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |[name, numbers @ ..]: &[String; 7]| {
        let numbers = numbers.iter().zip(&widths[1..]).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("  {name:<0$}{1}", widths[0], String::from_iter(numbers))
    };
    rows.iter().map(line).collect()
}
