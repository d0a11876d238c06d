//! A cell's cost may differ from row to row, as when a missed fraud costs the amount of the payment.

use serde::{Deserialize, Serialize};

use super::Metric;
use super::params::MetricParams;
use crate::stats::blocks::{collected, has_any};
use crate::stats::confusion::{Cells, Confusion};
use crate::stats::tally::Tally;

/// A cell with a column of costs has, for each step, the sum of that column over the predicted positives of its class.
#[derive(Serialize, Deserialize)]
pub struct RowCosts(pub Cells<Option<Vec<f64>>>);

impl RowCosts {
    /// `place` gives the step, the class and the weight of each row that takes part.
    pub fn new(
        columns: Cells<Option<&[f64]>>,
        steps: usize,
        place: impl Fn(usize) -> Option<(usize, bool, f64)>,
    ) -> Self {
        let sums = |(costs, of_positives): (Option<&[f64]>, bool)| {
            let (costs, mut sums) = (costs?, vec![0.0; steps + 1]);
            for (row, cost) in costs.iter().enumerate() {
                if let Some((step, _, weight)) = place(row).filter(|place| place.1 == of_positives) {
                    sums[step] += weight * cost;
                }
            }
            (1..sums.len()).for_each(|step| sums[step] += sums[step - 1]);
            Some(sums)
        };
        let [tp, fn_, fp, tn] = columns.zip(Cells::new(true, true, false, false)).map(sums);
        Self(Cells::new(tp, fn_, fp, tn))
    }

    /// Gives each such cell the mean cost of the rows that fall in it at a step. The usual formula then holds.
    pub fn params_at(&self, tally: &Tally, step: usize, params: &MetricParams) -> MetricParams {
        self.params_of(&tally.confusion(step), step, params)
    }

    #[inline(always)]
    fn params_of(&self, c: &Confusion, step: usize, params: &MetricParams) -> MetricParams {
        let usual = params.costs;
        let mean = |sums: &Option<Vec<f64>>, is_predicted: bool, cases: f64, usual: f64| match sums {
            None => usual,
            Some(_) if cases == 0.0 => 0.0,
            Some(sums) if is_predicted => sums[step] / cases,
            Some(sums) => (sums[sums.len() - 1] - sums[step]) / cases,
        };
        let Cells { tp, fn_, fp, tn } = &self.0;
        let costs = Cells::new(
            mean(tp, true, c.tp, usual.tp),
            mean(fn_, false, c.fn_, usual.fn_),
            mean(fp, true, c.fp, usual.fp),
            mean(tn, false, c.tn, usual.tn),
        );
        MetricParams { costs, ..*params }
    }

    /// Returns the first and the last step that give up at most a share of the lowest cost's gain over predicting
    /// one class, and the highest cost that this allows.
    pub fn cheapest(&self, tally: &Tally, params: &MetricParams, slack: f64) -> Option<([usize; 2], f64)> {
        let ((positives, negatives), mut lowest) = (tally.totals(), f64::INFINITY);
        let costs = collected(tally.last() + 1, |step| {
            let (tp, fp) = tally.tp_fp(step);
            let c = Confusion::new(tp, positives - tp, fp, negatives - fp);
            let cost = Metric::Cost.of(&c, &self.params_of(&c, step, params)).unwrap_or(f64::NAN);
            // `min` would be a call in wasm.
            lowest = if cost < lowest { cost } else { lowest };
            cost
        });
        let ends = (!has_any(&costs, |cost| cost.is_nan())).then_some([costs[0], costs[tally.last()]])?;
        let ceiling = lowest + slack * (ends[0].min(ends[1]) - lowest) + 1e-12 * lowest.abs();
        let is_cheap = |&cost: &f64| cost <= ceiling;
        Some(([costs.iter().position(is_cheap)?, costs.iter().rposition(is_cheap)?], ceiling))
    }
}
