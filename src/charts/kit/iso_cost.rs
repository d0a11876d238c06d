//! All points of an iso-cost line in ROC space have the same mean cost.

use super::prelude::*;
use crate::metrics::params::MetricParams;
use crate::stats::confusion::Confusion;

pub struct IsoCost {
    totals: (f64, f64),
    params: MetricParams,
}

impl IsoCost {
    /// Returns `None` where the lines are not straight, or where an error costs less than a correct prediction.
    pub fn new(model: ModelAtThreshold) -> Option<Self> {
        let lines = Self { totals: model.sweep.both_classes().ok()?, params: model.params };
        let (across, up) = lines.direction();
        (model.adjustments.costs.is_none() && up.min(across) >= 0.0 && up.max(across) > 0.0).then_some(lines)
    }

    pub fn cost(&self, (fpr, tpr): (f64, f64)) -> f64 {
        let (positives, negatives) = self.totals;
        let (fnr, tnr) = (1.0 - tpr, 1.0 - fpr);
        let c = Confusion::new(tpr * positives, fnr * positives, fpr * negatives, tnr * negatives);
        Metric::Cost.of(&c, &self.params).unwrap_or(0.0)
    }

    /// Returns a change of the FPR, and the change of the TPR that makes up for its cost.
    pub fn direction(&self) -> (f64, f64) {
        let origin = self.cost((0.0, 0.0));
        (origin - self.cost((0.0, 1.0)), self.cost((1.0, 0.0)) - origin)
    }

    /// Returns the line through a point, in pixels.
    pub fn through(&self, grid: &Grid, (x, y): (f64, f64)) -> Vec<Point> {
        let (across, up) = self.direction();
        let reach = 2.0 / up.max(across);
        grid.line(&[(x - reach * across, y - reach * up), (x + reach * across, y + reach * up)])
    }
}
