//! The screen looks at one pair of models, and a report looks at all pairs.

use crate::analyses::analysis::Scope;
use crate::model::context::Context;

/// The number of pairs grows with the square of the number of models.
pub const MOST_COMPARED: usize = crate::input::limits::COMPARED_MODELS;

/// Returns the models that are compared. A file of many classes shows all of its models.
pub fn compared(context: Context) -> Vec<usize> {
    let summary = &context.evaluation.summary;
    if summary.has_positive {
        context.visible_indices()
    } else {
        summary.class_reports.iter().map(|report| report.model).collect()
    }
}

/// A model of many classes goes by the name of its report.
pub fn name(context: Context<'_>, model: usize) -> &str {
    let summary = &context.evaluation.summary;
    let report = summary.class_reports.iter().find(|report| !summary.has_positive && report.model == model);
    report.map_or(&context.settings.models[model].name, |report| &report.name)
}

/// Returns the baseline that the user has named, by its name or by its key.
pub fn named_baseline(context: Context) -> Option<usize> {
    let (wanted, models) =
        (context.settings.analyses.verdict.baseline.as_ref()?, &context.evaluation.summary.models);
    let find =
        |is_meant: &dyn Fn(usize) -> bool| compared(context).into_iter().find(|&model| is_meant(model));
    find(&|model| name(context, model) == wanted)
        .or_else(|| find(&|model| [&models[model].key, &models[model].name].contains(&wanted)))
        .or_else(|| find(&|model| name(context, model).eq_ignore_ascii_case(wanted.trim())))
}

/// Returns the baseline and the challenger that the screen shows. The first model is the baseline unless one is named.
pub fn baseline_and_challenger(context: Context) -> Option<[usize; 2]> {
    let (models, summary) = (compared(context), &context.evaluation.summary);
    let picked = context
        .settings
        .analyses
        .comparison
        .pair
        .filter(|[a, b]| a < b && models.contains(a) && models.contains(b));
    let baseline = named_baseline(context).or(picked.map(|[first, _]| first)).or(models.first().copied())?;
    let merit = |&model: &usize| match summary
        .class_reports
        .iter()
        .find(|report| !summary.has_positive && report.model == model)
    {
        Some(report) => report.accuracy.value.unwrap_or(0.0),
        None => summary.models[model].auc.value.unwrap_or(0.0),
    };
    let rivals = picked.filter(|pair| pair.contains(&baseline)).map_or(models, Vec::from);
    let others = rivals.into_iter().rev().filter(|&model| model != baseline);
    Some([baseline, others.max_by(|a, b| merit(a).total_cmp(&merit(b)))?])
}

/// A pair has its models in their order, whichever is the baseline.
pub fn chosen_pair(context: Context) -> Option<[usize; 2]> {
    baseline_and_challenger(context).map(|[a, b]| [a.min(b), a.max(b)])
}

/// Every difference that is shown is the challenger's value less the baseline's. Of two challengers, the later one leads.
pub fn challenger_first(context: Context, [a, b]: [usize; 2]) -> [usize; 2] {
    if named_baseline(context) == Some(b) { [a, b] } else { [b, a] }
}

pub fn pairs_in(context: Context, scope: Scope) -> Vec<[usize; 2]> {
    match scope {
        Scope::Screen => Vec::from_iter(chosen_pair(context)),
        Scope::Report(_) => pairs_of(&context.visible_indices()),
    }
}

pub fn pairs_of(models: &[usize]) -> Vec<[usize; 2]> {
    let firsts = models.iter().filter(|_| models.len() <= MOST_COMPARED);
    firsts.flat_map(|&a| models.iter().filter(move |&&b| b > a).map(move |&b| [a, b])).collect()
}
