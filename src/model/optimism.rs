//! The rates at a threshold that the same rows chose are optimistic. The bootstrap estimates by how much: it chooses
//! again in each resample, and compares the rates there with those of the whole sample.

use crate::metrics::goal::Goal;
use crate::metrics::params::MetricParams;
use crate::stats::random::{stream, with_replacement};
use crate::stats::roc;
use crate::stats::sweep::Sweep;

pub const RESAMPLES: u32 = 200;
/// With so many independent cases in each cell, the optimism is a small fraction of a standard error.
const MANY_CASES: f64 = 25_000.0;

/// A fit is how a threshold was chosen on a sweep.
#[derive(Clone, Copy, PartialEq)]
pub struct Fit {
    pub goal: Goal,
    pub params: MetricParams,
    pub step: usize,
    /// These are the numbers of independent positive and negative cases.
    pub cases: [f64; 2],
    pub seed: u32,
}

/// Returns the steps that end some bins. The bins widen away from the chosen step, so that their number is small.
fn edges(sweep: &Sweep, chosen: usize) -> Vec<usize> {
    let distances = std::iter::successors(Some(0), |distance| Some(distance + 1 + distance / 16));
    let distances = distances.take_while(|&distance| distance <= sweep.last());
    let near = distances
        .flat_map(|distance| [chosen.saturating_sub(distance), (chosen + distance).min(sweep.last())]);
    let mut edges = Vec::from_iter(near.chain([0, sweep.last()]));
    edges.sort_unstable();
    edges.dedup();
    edges
}

impl Fit {
    pub fn is_negligible(&self, sweep: &Sweep) -> bool {
        let (fpr, tpr) = roc::point(sweep, self.step);
        [tpr, fpr].into_iter().zip(self.cases).all(|(rate, cases)| rate.min(1.0 - rate) * cases >= MANY_CASES)
    }

    /// Returns the mean optimism of the TPR and of the FPR. The sweep must have both classes.
    pub fn optimism(&self, sweep: &Sweep) -> [f64; 2] {
        let (edges, totals) = (edges(sweep, self.step), <[f64; 2]>::from(sweep.totals()));
        let [positives, negatives] = [0, 1].map(|class| {
            let through = |step: usize| <[f64; 2]>::from(sweep.tp_fp(step))[class];
            Vec::from_iter(edges.windows(2).map(|bin| through(bin[1]) - through(bin[0])))
        });
        let sizes = self.cases.map(|cases| cases.round().max(1.0));
        let (mut sums, mut chosen) = ([0.0; 2], 0.0);
        for index in 0..RESAMPLES {
            let (mut random, mut drawn) = (stream(self.seed, index), [positives.clone(), negatives.clone()]);
            (0..2).for_each(|class| with_replacement(&mut random, &mut drawn[class], sizes[class]));
            // The resample's scores are the steps of the whole sweep.
            let (mut resample, mut counts) = (Sweep::with_capacity(true, false, edges.len()), [0.0; 2]);
            for bin in (0..edges.len() - 1).filter(|&bin| drawn[0][bin] + drawn[1][bin] > 0.0) {
                (0..2).for_each(|class| counts[class] += drawn[class][bin]);
                let [tp, fp] = [0, 1].map(|class| counts[class] / sizes[class] * totals[class]);
                resample.push(edges[bin + 1] as f64, tp, fp);
            }
            let Ok(choice) = self.goal.choose(&resample, &self.params, Ok(())) else { continue };
            let in_whole = roc::point(sweep, resample.threshold(choice.step).map_or(0, |step| step as usize));
            let in_resample = roc::point(&resample, choice.step);
            sums = [sums[0] + in_resample.1 - in_whole.1, sums[1] + in_resample.0 - in_whole.0];
            chosen += 1.0;
        }
        sums.map(|sum| sum / f64::max(chosen, 1.0))
    }
}
