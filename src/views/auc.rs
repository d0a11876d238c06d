//! These texts give each AUC's interval, and warn where that interval is known to be too narrow.

use crate::input::error::Warning;
use crate::model::context::Context;
use crate::model::evaluation::ModelSummary;
use crate::stats::delong;
use crate::text::numbers::{decimal, level, range};
use crate::text::words::quoted;

/// Returns a text such as "95% DeLong interval 0.693 to 0.781".
pub fn interval_text(model: &ModelSummary, confidence: f64) -> String {
    match model.auc_interval(confidence) {
        Ok(interval) => format!("{} DeLong interval {}", level(confidence), range(interval, decimal)),
        Err(reason) => format!("no interval, because {}", reason.0),
    }
}

/// Returns a text such as "(0.693–0.781)" for each model, or an empty one.
pub fn intervals(context: Context) -> Vec<String> {
    let all = context.evaluation.summary.models.iter().map(|it| it.auc_interval(context.settings.level));
    all.map(|ends| ends.map_or(String::new(), |ends| format!("({})", ends.map(decimal).join("–")))).collect()
}

pub fn narrow_intervals(context: Context) -> Vec<Warning> {
    let warnings = context.visible().filter_map(|model| {
        let auc = model.summary.auc_interval(context.settings.level).ok().and(model.summary.auc.value)?;
        let cause = "the smaller class has few cases, or few of them are ranked wrongly";
        let message = format!("The AUC interval of {} is likely too narrow: {cause}.", quoted(model.name));
        let warning = Warning::new("interval_too_narrow", message).about(model.name);
        delong::is_too_narrow(auc, model.sweep.totals()).then_some(warning)
    });
    warnings.collect()
}

/// Returns one line to stand beside the curves when an interval is missing or too narrow.
pub fn caveat(context: Context) -> Option<String> {
    let summary = context.selected().summary;
    match summary.auc_interval(context.settings.level) {
        Err(reason) if summary.auc.value.is_some() => Some(format!("No AUC interval: {}.", reason.0)),
        _ if narrow_intervals(context).is_empty() => None,
        _ => Some("With so few cases or errors, AUC intervals are too narrow.".into()),
    }
}
