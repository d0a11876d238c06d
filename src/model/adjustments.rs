//! Adjustments belong to one sweep, and change how its numbers are computed: for costs, clusters, weights and periods.

use serde::{Deserialize, Serialize};

use super::last::Last;
use super::optimism::Fit;
use crate::input::build::covariates::Covariates;
use crate::metrics::row_costs::RowCosts;
use crate::stats::auc_inference::AucEstimate;
use crate::stats::collector::Collector;
use crate::stats::moments::Moments;
use crate::stats::ranked_rows::{in_step_order, steps_of_rows};
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::units::Units;
use crate::stats::{Value, delong, plain_clusters};

#[derive(Default, Serialize, Deserialize)]
pub struct Adjustments {
    pub costs: Option<RowCosts>,
    /// Rows with clusters or weights have moments.
    pub moments: Option<Moments>,
    /// Weighted rows have here the number of rows that each step predicts positive, since a budget counts rows.
    pub rows: Option<Vec<u32>>,
    /// A budget holds for each of these periods.
    pub periods: Vec<Period>,
    /// The optimism of a chosen threshold takes some resamples, so the last one is kept.
    #[serde(skip)]
    pub optimism: Last<Fit, [f64; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct Period {
    /// This sweep counts rows, never weights.
    pub sweep: Sweep,
    /// These rows are this share of the period's rows in all parts.
    pub share: f64,
    /// The dates cover this fraction of the period.
    pub length: f64,
}

/// A part is all of a model's rows, or those of one group.
pub struct Part<'a> {
    pub sample: &'a Sample<'a>,
    pub covariates: &'a Covariates,
    pub has_weights: bool,
    pub sweep: &'a Sweep,
    pub cluster_tags: Option<&'a [u32]>,
}

impl Part<'_> {
    pub fn adjustments(&self, auc: Value) -> (Adjustments, AucEstimate) {
        let (mut adjustments, estimate) = match self.covariates.units(self.has_weights) {
            Some(units) => self.of_units(units, auc),
            None => {
                let (variance, independent) = (delong::variance(self.sweep, auc), Some(self.sweep.totals()));
                (Adjustments::default(), AucEstimate { value: auc, variance, independent })
            }
        };
        adjustments.costs = self.costs();
        (adjustments, estimate)
    }

    fn of_units(&self, units: Units, auc: Value) -> (Adjustments, AucEstimate) {
        let Self { sample, sweep, has_weights, .. } = *self;
        let (mut rows, mut so_far, mean) =
            (has_weights.then(|| vec![0; sweep.last() + 1]), 0, auc.unwrap_or(0.0));
        let (moments, variance) = if let Some(tags) = self.cluster_tags {
            plain_clusters::collect(sweep, tags, units, mean)
        } else {
            let mut collector = Collector::new(units, sweep, mean, sample);
            in_step_order(sample, sweep, &mut |block| {
                collector.add(block);
                if let Some(rows) = &mut rows {
                    block.iter().for_each(|at| (so_far, rows[at.step as usize]) = (so_far + 1, so_far + 1));
                }
            });
            collector.finish()
        };
        let estimate = AucEstimate { value: auc, variance: auc.and(variance), independent: None };
        (Adjustments { moments: Some(moments), rows, ..Adjustments::default() }, estimate)
    }

    fn costs(&self) -> Option<RowCosts> {
        let columns = self.covariates.costs.each_ref().map(|costs| Some(costs.as_ref()?.as_slice()));
        columns.into_array().iter().any(Option::is_some).then_some(())?;
        let steps = steps_of_rows(self.sample, self.sweep);
        let place =
            |row: usize| self.sample.case(row).map(|case| (steps[row] as usize, case.positive, case.weight));
        Some(RowCosts::new(columns, self.sweep.last(), place))
    }
}
