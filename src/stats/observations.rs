//! This module gives the rows to the robust variances in the order of their steps. They come in blocks whose
//! clusters are already known, so that the CPU can fetch many clusters' totals at once.

use super::blocks::in_blocks;
use super::ranked_rows::in_step_order;
use super::sample::Sample;
use super::sweep::Sweep;
use super::units::{Observation, Units};

/// The totals of so many clusters fit in the fastest cache.
const BLOCK: usize = 256;

#[derive(Clone, Copy)]
pub struct Ranked {
    pub observation: Observation,
    pub step: usize,
    /// This is DeLong's placement value.
    pub placement: f64,
}

/// `counts` has TP and FP before the step, after it, and in all.
#[inline(always)]
fn placement([before, after, (positives, negatives)]: [(f64, f64); 3], is_positive: bool) -> f64 {
    // A branch on the class would be mispredicted.
    let of_class =
        |positive: f64, negative: f64| f64::from(is_positive) * positive + f64::from(!is_positive) * negative;
    of_class(2.0 * negatives - before.1 - after.1, before.0 + after.0)
        / (2.0 * of_class(negatives, positives))
}

pub fn by_sorting(sample: &Sample, sweep: &Sweep, units: Units, visit: &mut dyn FnMut(&[Ranked])) {
    let (mut ranked, totals) = (Vec::new(), sweep.totals());
    in_step_order(sample, sweep, &mut |block| {
        for rows in block.chunks(BLOCK) {
            ranked.clear();
            ranked.extend(rows.iter().map(|at| {
                let (row, step) = (at.row as usize, at.step as usize);
                let weight = sample.weights.map_or(1.0, |weights| weights[row]);
                let placement = placement([sweep.tp_fp(step - 1), sweep.tp_fp(step), totals], at.is_positive);
                Ranked { observation: units.observation(row, at.is_positive, weight), step, placement }
            }));
            visit(&ranked);
        }
    });
}

/// Takes the output of [`Sweep::with_tags`], where the tags are the clusters.
pub fn of_sorted(clusters: &[u32], sweep: &Sweep, visit: &mut dyn FnMut(&[Ranked])) {
    let (mut ranked, totals) = (Vec::new(), sweep.totals());
    in_blocks(clusters.len(), (0, (0.0, 0.0), (0.0, 0.0)), |(mut step, mut before, mut after), block| {
        for from in block.clone().step_by(BLOCK) {
            ranked.clear();
            ranked.extend((from..block.end.min(from + BLOCK)).map(|at| {
                let place = f64::from(at as i32);
                if place >= after.0 + after.1 {
                    (step, before, after) = (step + 1, after, sweep.tp_fp(step + 1));
                }
                let is_positive = place >= before.0 + after.1;
                let observation = Observation::new(clusters[at] as usize, is_positive, 1.0);
                Ranked { observation, step, placement: placement([before, after, totals], is_positive) }
            }));
            visit(&ranked);
        }
        (step, before, after)
    });
}
