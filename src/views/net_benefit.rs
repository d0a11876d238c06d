//! Net benefit counts true positives, less false positives weighted by the odds of the threshold.

use crate::model::context::{Context, ModelAtThreshold};
use crate::stats::calibration::check_probabilities;
use crate::stats::{Undefined, Value};
use crate::text::numbers::{decimal, level, plain, significant};

/// Returns the net benefit of the model at a threshold, and that of treating every case.
pub fn at(context: Context, model: &ModelAtThreshold, threshold: Option<f64>) -> Value<[f64; 2]> {
    check_probabilities(model.sweep)?;
    let threshold = threshold.filter(|&it| it > 0.0 && it < 1.0);
    let threshold = threshold.ok_or(Undefined("the threshold does not lie between 0 and 1"))?;
    let benefit = |step: usize| {
        let c = context.settings.params.reweighted(&model.sweep.confusion(step))?;
        Ok((c.tp - c.fp * threshold / (1.0 - threshold)) / c.total())
    };
    Ok([benefit(model.sweep.step_at(threshold))?, benefit(model.sweep.last())?])
}

pub fn of(context: Context, model: &ModelAtThreshold) -> Value<[f64; 2]> {
    at(context, model, model.threshold.value(model.sweep))
}

pub fn sentence(context: Context, model: &ModelAtThreshold) -> Value<String> {
    let ([own, all], name) = (of(context, model)?, context.short_name(model.index));
    let assumed =
        context.settings.params.prevalence.map(|it| format!(" and an assumed prevalence of {}", level(it)));
    let (threshold, gain) = (model.threshold.shown(model.sweep), own - all.max(0.0));
    let verdict = match gain > 1e-12 {
        true => format!(
            "That gain equals {} more true positives in every 100 cases.",
            plain(significant(100.0 * gain, 2))
        ),
        false => format!("So it is no better than treating {}.", if all > 0.0 { "all" } else { "none" }),
    };
    Ok(format!(
        "At a threshold of {threshold}{}, the net benefit of {name} is {}, against {} for treating all and 0 for treating none. {verdict}",
        assumed.unwrap_or_default(),
        decimal(own),
        decimal(all)
    ))
}
