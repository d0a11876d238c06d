//! Net benefit counts true positives, less false positives weighted by the odds of the threshold.
//!
//! It needs the threshold as well as the confusion matrix, so it is not in the list of metrics.

use super::context::ModelAtThreshold;
use crate::metrics::params::MetricParams;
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
