//! The parameters are the inputs to a metric that come from the user and not from the data.

use serde::{Deserialize, Serialize};

use crate::stats::confusion::{Cells, Confusion};
use crate::stats::{NO_NEGATIVES, NO_POSITIVES, Value, ratio};
use crate::text::numbers::level;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MetricParams {
    pub beta: f64,
    pub weights: Cells<f64>,
    /// A negative cost is a gain.
    pub costs: Cells<f64>,
    /// An assumed prevalence replaces the share of positives in the data.
    pub prevalence: Option<f64>,
}

impl Default for MetricParams {
    fn default() -> Self {
        let (weights, costs) = (Cells::new(1.0, 1.0, 1.0, 1.0), Cells::new(0.0, 1.0, 1.0, 0.0));
        Self { beta: 2.0, weights, costs, prevalence: None }
    }
}

impl MetricParams {
    /// Scales the two classes to the assumed prevalence, and keeps the total.
    pub fn reweighted(&self, c: &Confusion) -> Value<Confusion> {
        let Some(prevalence) = self.prevalence else { return Ok(*c) };
        let positive = ratio(prevalence * c.total(), c.positives(), NO_POSITIVES)?;
        let negative = ratio((1.0 - prevalence) * c.total(), c.negatives(), NO_NEGATIVES)?;
        Ok(Confusion::new(c.tp * positive, c.fn_ * positive, c.fp * negative, c.tn * negative))
    }
}

/// Adds an assumed prevalence, if there is one, to the title of an axis.
pub fn at_prevalence(title: &str, assumed: Option<f64>) -> String {
    assumed.map_or(title.into(), |share| format!("{title} at {} prevalence", level(share)))
}
