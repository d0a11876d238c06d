//! This job resamples the difference of two ROC curves from a count table, at a cost that the rows do not change.
//!
//! Each FPR of the grid has a threshold in each model, and the table counts the rows between those thresholds. So a
//! resample of the table gives exactly the rates that a resample of the rows gives there. The way from there to the
//! resample's own threshold follows the sample's curve. docs/methods.md says why that suffices in a large sample.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::curves::BandSettings;
use super::job::ResampleJob;
use crate::model::rows::RowEvaluation;
use crate::stats::band::ClassSizes;
use crate::stats::blocks::in_blocks;
use crate::stats::order::key_of;
use crate::stats::random::{stream, with_replacement};
use crate::stats::roc::areas_up_to;
use crate::stats::sweep::Sweep;

/// Fewer rows than this are resampled as fast as their table.
const FEWEST_ROWS: f64 = if cfg!(test) { 20_000.0 } else { 500_000.0 };
/// The rows on which the models disagree must outnumber those in a smoothing window by this factor.
const LEAST_DISAGREEMENT: f64 = 10.0;
/// A curve is kept for so many standard errors on each side of an FPR.
const ERRORS: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct CountTableJob {
    /// The positives come first. Each cell has its bin under each model, and its number of rows.
    classes: [(Vec<[u8; 2]>, Vec<f64>); 2],
    curves: [Vec<Point>; 2],
    sizes: ClassSizes,
    band: BandSettings,
}

/// A point is the part of a curve around one FPR.
#[derive(Serialize, Deserialize)]
struct Point {
    /// The FPR lies between the ends of these two bins, at this share of the way.
    bins: [usize; 2],
    share: f64,
    reach: f64,
    /// These smoothed TPRs lie one standard error apart, with that at the FPR itself in the middle.
    tprs: [f64; 2 * ERRORS + 1],
}

impl Point {
    /// Returns the smoothed TPR of a resample, given how it has changed the TPR and the FPR at each bin's end.
    fn tpr(&self, changes: [&[f64]; 2]) -> f64 {
        let [tpr, fpr] = changes.map(|of_bins| mix(self.bins.map(|bin| of_bins[bin]), self.share));
        let place = (ERRORS as f64 - fpr / self.reach).clamp(0.0, 2.0 * ERRORS as f64);
        let below = (place as usize).min(2 * ERRORS - 1);
        mix([self.tprs[below], self.tprs[below + 1]], place - below as f64) + tpr
    }
}

fn mix([from, to]: [f64; 2], share: f64) -> f64 {
    from + (to - from) * share
}

/// Returns the steps that end the bins, and the points.
fn points_of(sweep: &Sweep, fprs: &[f64], sizes: ClassSizes) -> (Vec<usize>, Vec<Point>) {
    let around = |&fpr: &f64| {
        let after = sweep.first_step(|step| sweep.tp_fp(step).1 >= fpr * sizes.negatives);
        let [from, to] = [after - 1, after].map(|step| sweep.tp_fp(step).1 / sizes.negatives);
        // Only a wide step of tied scores needs both its ends.
        let is_wide = to - from > 0.1 * fpr.min(1.0 - fpr);
        ([after - usize::from(is_wide), after], (fpr - from) / (to - from))
    };
    let steps = Vec::from_iter(fprs.iter().map(around));
    let mut ends = Vec::from_iter(steps.iter().flat_map(|(both, _)| *both));
    ends.sort_unstable();
    ends.dedup();
    let near = |fpr: f64, at: usize| fpr + (at as f64 - ERRORS as f64 - 1.0) * sizes.reach(fpr);
    let mut limits =
        Vec::from_iter(fprs.iter().flat_map(|&fpr| (0..2 * ERRORS + 3).map(move |at| near(fpr, at))));
    limits.sort_by(f64::total_cmp);
    let areas = areas_up_to(sweep, limits.iter().map(|limit| limit.clamp(0.0, 1.0)));
    let area = |fpr: f64| areas[limits.partition_point(|&limit| limit < fpr)] + (fpr - 1.0).max(0.0);
    let point = |(&fpr, (both, share)): (&f64, ([usize; 2], f64))| Point {
        bins: both.map(|step| ends.partition_point(|&end| end < step)),
        share,
        reach: sizes.reach(fpr),
        tprs: std::array::from_fn(|at| {
            (area(near(fpr, at + 2)) - area(near(fpr, at))) / (2.0 * sizes.reach(fpr))
        }),
    };
    let points = fprs.iter().zip(steps).map(point).collect();
    (ends, points)
}

/// Returns the rows of each class, by 256 times their bin under the first model plus that under the second.
fn counted(rows: &RowEvaluation, pair: [usize; 2], ends: [&[usize]; 2]) -> Vec<[u32; 2]> {
    let (samples, mut counts) =
        (pair.map(|model| rows.dataset.models[model].sample()), vec![[0; 2]; 1 << 16]);
    // A bin holds the keys that lie below its limit, and not below the limit before.
    let limits = [0, 1].map(|side| {
        let sweep = &rows.evaluation.sweeps[pair[side]];
        let limit = |&end: &usize| sweep.threshold(end).map_or(0, |score| key_of(score, sweep.lower()) + 1);
        Vec::from_iter(ends[side].iter().map(limit))
    });
    in_blocks(samples[0].scores.len(), (), |(), block| {
        for (a, b) in block.filter_map(|row| samples[0].case(row).zip(samples[1].case(row))) {
            let bin = |side: usize, score: f64| {
                let key = key_of(score, samples[side].lower);
                limits[side].partition_point(|&limit| limit <= key)
            };
            counts[bin(0, a.score) << 8 | bin(1, b.score)][usize::from(!a.positive)] += 1;
        }
    });
    counts
}

impl CountTableJob {
    /// Takes only many independent rows that both models scored, and models that are not nearly the same.
    pub fn new(rows: &RowEvaluation, pair: [usize; 2], band: BandSettings) -> Option<Self> {
        let sweeps = pair.map(|model| &rows.evaluation.sweeps[model]);
        let (positives, negatives) = sweeps[0].totals();
        let is_plain =
            rows.is_plain_pair(pair) && pair.iter().all(|&at| rows.dataset.models[at].units().is_none());
        let is_large = positives + negatives >= FEWEST_ROWS && positives.min(negatives) >= 100.0;
        (is_plain && is_large && sweeps[1].totals() == (positives, negatives)).then_some(())?;
        let sizes = ClassSizes { positives, negatives };
        let [(a_ends, a), (b_ends, b)] = sweeps.map(|sweep| points_of(sweep, &band.grid.points(), sizes));
        let counts = counted(rows, pair, [&a_ends, &b_ends]);
        let classes = [0, 1].map(|class| {
            let held = (0..=u16::MAX).zip(&counts).filter(|(_, counts)| counts[class] > 0);
            held.map(|(cell, counts)| (cell.to_be_bytes(), f64::from(counts[class]))).unzip()
        });
        let job = Self { classes, curves: [a, b], sizes, band };
        let shared: f64 = job.classes.iter().flat_map(|(_, counts)| counts).sum();
        (shared == positives + negatives && job.models_differ()).then_some(job)
    }

    fn models_differ(&self) -> bool {
        let ([a, b], (cells, counts)) = (&self.curves, &self.classes[1]);
        let differs = |(a, b): &(&Point, &Point)| {
            let is_split = |[own, other]: [u8; 2]| (a.bins[1] >= own.into()) != (b.bins[1] >= other.into());
            let split: f64 =
                cells.iter().zip(counts).filter(|(cell, _)| is_split(**cell)).map(|held| held.1).sum();
            split >= LEAST_DISAGREEMENT * 2.0 * a.reach * self.sizes.negatives
        };
        2 * a.iter().zip(b).filter(differs).count() > a.len()
    }

    /// Returns, for each class and then each model, how a resample changes the share of rows up to each bin's end.
    #[inline(never)]
    fn changes(&self, index: u32) -> [[[f64; 256]; 2]; 2] {
        let mut random = stream(self.band.seed, index);
        self.classes.each_ref().map(|(cells, counts)| {
            let (mut copies, mut changes, all) = (counts.clone(), [[0.0; 256]; 2], counts.iter().sum());
            if index > 0 {
                with_replacement(&mut random, &mut copies, all);
            }
            for ((cell, copies), count) in cells.iter().zip(copies).zip(counts) {
                (0..2).for_each(|side| changes[side][usize::from(cell[side])] += copies - count);
            }
            changes.map(|of_bins| {
                let mut sum = 0.0;
                of_bins.map(|change| {
                    sum += change;
                    sum / all
                })
            })
        })
    }
}

/// The replicates have the same form as those of two curves in [`CurvesJob`](super::curves::CurvesJob).
impl ResampleJob for CountTableJob {
    fn replicates(&self) -> u32 {
        self.band.resamples + 1
    }

    /// A binomial draw takes as long as about 20 rows.
    fn effort(&self) -> usize {
        self.classes.iter().map(|(cells, _)| 20 * cells.len()).sum()
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        let mut values = Vec::new();
        for [of_positives, of_negatives] in replicates.map(|index| self.changes(index)) {
            let tpr = |side: usize, at: usize| {
                self.curves[side][at].tpr([&of_positives[side], &of_negatives[side]])
            };
            values.extend([self.sizes.positives, self.sizes.negatives]);
            values.extend((0..self.curves[0].len()).map(|at| tpr(0, at) - tpr(1, at)));
        }
        values
    }
}
