//! The collector takes the rows in the order of their steps. One pass gives the moments and the AUC's robust variance.

use super::Value;
use super::auc_variance::{Deviations, Variance};
use super::blocks::{in_blocks, prefetch};
use super::moments::{Checkpoint, Moments};
use super::observations::Ranked;
use super::sample::Sample;
use super::tally::Tally;
use super::units::{Observation, Totals, Units};

/// A longer sweep has a checkpoint wherever one of the four counts has changed by 1%.
const EXACT_STEPS: usize = 2000;

/// A unit has, for each class, its cases, those that are predicted positive so far, and their weighted deviations.
type Unit = [[f64; 2]; 3];

pub struct Collector<'a> {
    units: Units<'a>,
    tally: &'a Tally,
    auc: f64,
    of_clusters: Vec<Unit>,
    checkpoints: Vec<Checkpoint>,
    now: Checkpoint,
    deviations: Deviations,
    /// These take each unit once, when it is complete.
    totals: Totals<4>,
}

impl<'a> Collector<'a> {
    pub fn new(units: Units<'a>, tally: &'a Tally, auc: f64, sample: &Sample) -> Self {
        let (of_row, count) = units.clusters.unwrap_or_default();
        let mut cases = vec![[0.0; 2]; count];
        in_blocks(of_row.len(), (), |(), block| {
            prefetch(&cases, of_row[block.clone()].iter().map(|&cluster| cluster as usize));
            let (cases, sample) = (cases.as_mut_slice(), *sample);
            for (row, case) in block.filter_map(|row| Some((row, sample.case(row)?))) {
                cases[of_row[row] as usize][usize::from(!case.positive)] += case.weight;
            }
        });
        let of_clusters = cases.into_iter().map(|cases| [cases, [0.0; 2], [0.0; 2]]).collect();
        let (checkpoints, now, deviations) = Default::default();
        let totals = Units { clusters: None, ..units }.totals();
        Self { units, tally, auc, of_clusters, checkpoints, now, deviations, totals }
    }

    fn keep(&mut self) {
        self.checkpoints.push(self.now);
        let (tally, kept) = (self.tally, self.tally.confusion(self.now.step));
        let has_moved = |step: usize| {
            let has_moved = |(a, b): (f64, f64)| (a - b).abs() > 0.01 * a.min(b);
            tally.last() <= EXACT_STEPS || tally.confusion(step).zip(kept).into_iter().any(has_moved)
        };
        self.now.step = tally.first_step_from(self.now.step + 1, has_moved).min(tally.last());
    }

    pub fn add(&mut self, mut rows: &[Ranked]) {
        prefetch(&self.of_clusters, rows.iter().map(|row| row.observation.cluster));
        loop {
            let before;
            (before, rows) = rows.split_at(rows.partition_point(|row| row.step <= self.now.step));
            self.add_before_checkpoint(before);
            if rows.is_empty() {
                return;
            }
            self.keep();
        }
    }

    #[inline(never)]
    fn add_before_checkpoint(&mut self, rows: &[Ranked]) {
        let (mut now, mut deviations, auc) = (self.now, self.deviations, self.auc);
        let of_clusters = self.of_clusters.as_mut_slice();
        for &Ranked { observation: Observation { cluster, weights }, placement, .. } in rows {
            let added = deviations.add(weights, placement - auc);
            let (cases, flagged) = if let Some(unit) = of_clusters.get_mut(cluster) {
                let [cases, flagged, so_far] = *unit;
                unit[1] = [flagged[0] + added[0], flagged[1] + added[1]];
                unit[2] = [so_far[0] + added[2], so_far[1] + added[3]];
                (cases, flagged)
            } else {
                self.totals.add(0, added);
                (weights, [0.0; 2])
            };
            for (own, weight) in weights.into_iter().enumerate() {
                now.flagged_squared[own] += weight * (2.0 * flagged[own] + weight);
                (0..2).for_each(|class| now.flagged_by_class[own][class] += weight * cases[class]);
                now.squared_weights[own] += weight * weight;
            }
            now.tp_by_fp += weights[0] * flagged[1] + weights[1] * flagged[0];
        }
        (self.now, self.deviations) = (now, deviations);
    }

    pub fn finish(mut self) -> (Moments, Value<Variance>) {
        self.checkpoints.push(self.now);
        in_blocks(self.of_clusters.len(), (), |(), block| {
            for &[cases, _, deviations] in &self.of_clusters[block] {
                self.totals.add(0, [cases[0], cases[1], deviations[0], deviations[1]]);
            }
        });
        let (Units { clusters, repeats, are_weighted }, products) = (self.units, self.totals.products());
        let counts = [products.with_value[0], products.with_value[1], products.with_any];
        let clusters = clusters.map(|_| counts.map(|units| (units * repeats).round()));
        let moments = Moments { clusters, repeats, are_weighted, checkpoints: self.checkpoints };
        (moments, self.deviations.variance(self.units, products))
    }
}
