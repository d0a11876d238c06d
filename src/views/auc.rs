//! These texts give each AUC's interval, and name its method.

use serde::Serialize;

use crate::input::warning::{Warning, WarningCode};
use crate::model::context::Context;
use crate::model::evaluation::ModelSummary;
use crate::stats::auc_inference::AucMethod;
use crate::text::numbers::{decimal, level, p_value, range};
use crate::text::words::quoted;

/// Returns a text such as "95% DeLong interval 0.693 to 0.781".
pub fn interval_text(model: &ModelSummary, confidence: f64) -> String {
    match model.leading_interval(confidence) {
        Ok((ends, name)) => format!("{} {name} interval {}", level(confidence), range(ends, decimal)),
        Err(reason) => format!("no interval, because {}", reason.0),
    }
}

/// Returns a text such as "(0.693–0.781)" for each model, or an empty one.
pub fn intervals(context: Context) -> Vec<String> {
    let all =
        context.evaluation.summary.models.iter().map(|model| model.leading_interval(context.settings.level));
    all.map(|ends| ends.map_or(String::new(), |(ends, _)| format!("({})", ends.map(decimal).join("–"))))
        .collect()
}

/// The JSON's `auc_ci` is the interval that pROC gives, even where another one leads.
pub fn narrow_intervals(context: Context) -> Vec<Warning> {
    let warnings = context.visible().filter_map(|model| {
        let (estimate, level) = (model.summary.estimate, context.settings.level);
        let ((_, usual), (_, leading)) = (estimate.interval(level).ok()?, estimate.leading_interval(level).ok()?);
        let message = format!(
            "{} has few cases or errors, so the {usual} interval in auc_ci is likely too narrow. The text and any gate use the {leading} interval in auc_ci_leading.",
            quoted(model.name)
        );
        (usual != leading).then(|| Warning::new(WarningCode::IntervalTooNarrow, message).about(model.name))
    });
    warnings.collect()
}

/// Returns one line to stand beside the curves when an interval is missing, or is Newcombe's.
pub fn caveat(context: Context) -> Option<String> {
    let (summary, confidence) = (context.selected().summary, context.settings.level);
    match summary.leading_interval(confidence) {
        Err(reason) if summary.auc.value.is_some() => Some(format!("No AUC interval: {}.", reason.0)),
        Ok((_, AucMethod::Newcombe)) => {
            Some("With so few cases or errors, the AUC's interval is Newcombe's.".into())
        }
        _ => None,
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AucInference {
    interval: String,
    /// This is the p-value of the test against chance.
    p: String,
}

pub fn inference(context: Context) -> Vec<AucInference> {
    let of_model = context.visible().map(|model| AucInference {
        interval: interval_text(model.summary, context.settings.level),
        p: model.summary.auc_p.map_or("none".into(), p_value),
    });
    of_model.collect()
}
