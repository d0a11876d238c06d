//! The collector takes the rows in the order of their steps. One pass gives the moments and the AUC's robust variance.

use super::Value;
use super::auc_variance::{Deviations, Variance};
use super::blocks::in_blocks;
use super::moments::{Checkpoint, Moments, next_checkpoint};
use super::ranked_rows::RowAtStep;
use super::sample::Sample;
use super::tally::Tally;
use super::units::{Observation, Totals, Units};

/// A unit has its cases of each class, and then those that are predicted positive so far.
type Unit = [[f64; 2]; 2];

pub struct Collector<'a> {
    units: Units<'a>,
    tally: &'a Tally,
    auc: f64,
    weights: Option<&'a [f64]>,
    of_clusters: Vec<Unit>,
    checkpoints: Vec<Checkpoint>,
    now: Checkpoint,
    deviations: Deviations,
    totals: Totals<4>,
}

/// Returns DeLong's placement value of a case whose score is that of a step.
fn placement(tally: &Tally, step: usize, is_positive: bool) -> f64 {
    let (before, after, (positives, negatives)) = (tally.tp_fp(step - 1), tally.tp_fp(step), tally.totals());
    let (pairs, all) = std::hint::select_unpredictable(
        is_positive,
        (2.0 * negatives - before.1 - after.1, negatives),
        (before.0 + after.0, positives),
    );
    pairs / (2.0 * all)
}

impl<'a> Collector<'a> {
    pub fn new(units: Units<'a>, tally: &'a Tally, auc: f64, sample: &Sample<'a>) -> Self {
        let (of_row, count) = units.clusters.unwrap_or_default();
        let mut of_clusters = vec![Unit::default(); count];
        in_blocks(of_row.len(), (), |(), block| {
            for (row, case) in block.filter_map(|row| Some((row, sample.case(row)?))) {
                of_clusters[of_row[row] as usize][0][usize::from(!case.positive)] += case.weight;
            }
        });
        let ((checkpoints, now, deviations), totals) = (Default::default(), units.totals());
        Self { units, tally, auc, weights: sample.weights, of_clusters, checkpoints, now, deviations, totals }
    }

    pub fn add(&mut self, rows: &[RowAtStep]) {
        // The rows' clusters and weights are looked up first, so that the CPU can fetch many of them at once.
        let observations = Vec::from_iter(rows.iter().map(|at| {
            let weight = self.weights.map_or(1.0, |weights| weights[at.row as usize]);
            self.units.observation(at.row as usize, at.is_positive, weight)
        }));
        for (at, Observation { cluster, weights }) in rows.iter().zip(observations) {
            while at.step as usize > self.now.step {
                self.checkpoints.push(self.now);
                self.now.step = next_checkpoint(self.tally, self.now.step);
            }
            let deviation = placement(self.tally, at.step as usize, at.is_positive) - self.auc;
            self.totals.add(cluster, self.deviations.add(weights, deviation));
            let (mut lone, now) = ([weights, [0.0; 2]], &mut self.now);
            let [cases, flagged] = self.of_clusters.get_mut(cluster).unwrap_or(&mut lone);
            now.tp_by_fp += weights[0] * flagged[1] + weights[1] * flagged[0];
            for (own, weight) in weights.into_iter().enumerate() {
                now.flagged_squared[own] += weight * (2.0 * flagged[own] + weight);
                (0..2).for_each(|class| now.flagged_by_class[own][class] += weight * cases[class]);
                now.squared_weights[own] += weight * weight;
                flagged[own] += weight;
            }
        }
    }

    pub fn finish(mut self) -> (Moments, Value<Variance>) {
        self.checkpoints.push(self.now);
        let products = self.totals.products();
        (
            Moments::new(self.units, &products, self.checkpoints),
            self.deviations.variance(self.units, products),
        )
    }
}
