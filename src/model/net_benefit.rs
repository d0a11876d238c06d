//! Net benefit counts true positives, less false positives weighted by the odds of the threshold.
//!
//! It needs the threshold as well as the confusion matrix, so it is not in the list of metrics.

use super::context::{Context, ModelAtThreshold};
use crate::metrics::Metric;
use crate::metrics::params::MetricParams;
use crate::stats::confusion::Confusion;
use crate::stats::interval::{Interval, hybrid_difference, wilson};
use crate::stats::probabilities::check_probabilities;
use crate::stats::sweep::Sweep;
use crate::stats::{Undefined, Value};

#[derive(Clone, Copy)]
pub struct NetBenefit {
    pub of_model: f64,
    pub of_treating_all: f64,
}

impl NetBenefit {
    pub fn at(sweep: &Sweep, threshold: Option<f64>, params: &MetricParams) -> Value<Self> {
        check_probabilities(sweep)?;
        let threshold = threshold.filter(|&threshold| threshold > 0.0 && threshold < 1.0);
        let threshold = threshold.ok_or(Undefined("the threshold does not lie between 0 and 1"))?;
        let benefit = |step: usize| {
            let c = params.reweighted(&sweep.confusion(step))?;
            Ok((c.tp - c.fp * threshold / (1.0 - threshold)) / c.total())
        };
        Ok(Self { of_model: benefit(sweep.step_at(threshold))?, of_treating_all: benefit(sweep.last())? })
    }
}

impl ModelAtThreshold<'_> {
    pub fn net_benefit(&self) -> Value<NetBenefit> {
        NetBenefit::at(self.sweep, self.threshold_value(), &self.params)
    }
}

impl Context<'_> {
    /// The net benefit of treating all rises with the prevalence alone, so an assumed one leaves it no interval.
    pub fn treating_all_interval(self, model: &ModelAtThreshold) -> Option<Interval> {
        let threshold = model.threshold_value().filter(|_| model.params.prevalence.is_none())?;
        let (c, level) = (model.confusion, self.settings.level);
        let effect =
            model.design_effect_of(level, |c| Some(c.positives() / c.total()), |c| Some(c.total()))?;
        let shares = wilson(c.positives() / effect, c.total() / effect, level);
        Some(shares.map(|share| (share - threshold) / (1.0 - threshold)))
    }

    /// Joins the Wilson intervals of the two proportions that net benefit is a weighted difference of.
    pub fn net_benefit_interval(self, model: &ModelAtThreshold) -> Option<Interval> {
        let threshold = model.net_benefit().ok().and(model.threshold_value())?;
        let (odds, level) = (threshold / (1.0 - threshold), self.settings.level);
        let term = |factor: f64, part: f64, whole: f64, design_effect: f64| {
            (
                factor * part / whole,
                wilson(part / design_effect, whole / design_effect, level).map(|end| factor * end),
            )
        };
        self.allowing_for_choice(model, |c| {
            if let Some(prevalence) = model.params.prevalence {
                let gain = term(prevalence, c.tp, c.positives(), model.design_effect(Metric::Tpr, level)?);
                let harm = term(
                    odds * (1.0 - prevalence),
                    c.fp,
                    c.negatives(),
                    model.design_effect(Metric::Fpr, level)?,
                );
                return Some(hybrid_difference(gain, harm, 0.0));
            }
            let benefit = |c: &Confusion| Some((c.tp - odds * c.fp) / c.total());
            let (design_effect, all) =
                (model.design_effect_of(level, benefit, |c| Some(c.total()))?, c.total());
            let correlation = -(c.tp * c.fp / ((all - c.tp) * (all - c.fp)).max(f64::MIN_POSITIVE)).sqrt();
            Some(hybrid_difference(
                term(1.0, c.tp, all, design_effect),
                term(odds, c.fp, all, design_effect),
                correlation,
            ))
        })
    }
}
