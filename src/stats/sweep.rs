//! A sweep holds a model's sorted distinct scores, with the true and false positive counts at each score. A
//! *step* numbers the thresholds: at step k, the cases with the first k scores are predicted positive.

use std::ops::{Deref, Range};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::blocks::in_blocks;
use super::order::{self, key_of, score_of};
use super::packed_counts::PackedCounts;
use super::sample::{Case, LEFT_OUT, Sample};
use super::tally::Tally;
use super::ties::merge_ties;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    lower: bool,
    /// The scores run from the most positive to the least positive.
    scores: Vec<f64>,
    tally: Tally,
}

impl Deref for Sweep {
    type Target = Tally;

    fn deref(&self) -> &Tally {
        &self.tally
    }
}

impl Sweep {
    pub fn new(sample: &Sample) -> Self {
        match sample.weights {
            Some(_) => Self::of_weighted(sample),
            None => Self::of_plain(sample, false).0,
        }
        .shrunk()
    }

    /// Takes rows without weights, and also returns their numbers in the order of the steps. Within a step, the
    /// negatives come first. The sweep keeps room for a score of each row, until it is [shrunk](Self::shrunk).
    pub fn with_order(sample: &Sample) -> (Self, Vec<u32>) {
        Self::of_plain(sample, true)
    }

    /// Lends the scores' memory to the order of [`Self::with_order`], so that `fill` can use the order's memory.
    /// It gets the tally, the order, and a zero for each row. The scores are then looked up again.
    pub fn lend_scores(
        &mut self,
        sample: &Sample,
        mut order: Vec<u32>,
        fill: impl FnOnce(&Tally, &[u64], &mut [u32]),
    ) -> Vec<u32> {
        let mut rows = Vec::from_iter(std::mem::take(&mut self.scores).into_iter().map(f64::to_bits));
        rows.clear();
        in_blocks(order.len(), (), |(), block| rows.extend(order[block].iter().map(|&row| u64::from(row))));
        order.clear();
        order.resize(sample.scores.len(), 0);
        fill(&self.tally, &rows, &mut order);
        in_blocks(self.last(), (), |(), steps| {
            let score =
                |[tp, fp]: &[u32; 2]| (sample.scores[rows[(tp + fp - 1) as usize] as usize] + 0.0).to_bits();
            let scores = Vec::from_iter(self.whole_counts(steps.clone()).iter().map(score));
            rows[steps].copy_from_slice(&scores);
        });
        rows.truncate(self.last());
        self.scores = rows.into_iter().map(f64::from_bits).collect();
        order
    }

    pub fn shrunk(mut self) -> Self {
        self.scores.shrink_to_fit();
        match &mut self.tally {
            Tally::Whole(tally) => tally.shrink_to_fit(),
            Tally::Packed(tally) => tally.shrink_to_fit(),
            Tally::Real(tally) => tally.shrink_to_fit(),
        }
        self
    }

    #[inline(never)]
    fn of_plain(sample: &Sample, lists_rows: bool) -> (Self, Vec<u32>) {
        let Sample { classes, positive, scores, lower, .. } = *sample;
        // A key's first bit chooses its group, which leaves room for the class in its last bit.
        let keyed = move |rows: Range<usize>| {
            classes[rows.clone()].iter().zip(&scores[rows]).map(move |(&class, &score)| {
                let (key, is_skipped) = (key_of(score, lower), (class == LEFT_OUT) | score.is_nan());
                (
                    key << 1 | u64::from(class == positive),
                    (key >> 63) as u8 | (order::SKIPPED * u8::from(is_skipped)),
                )
            })
        };
        let (mut keys, first_group, tags) = order::sorted_in_groups(scores.len(), keyed, lists_rows);
        let tally = merge_ties(&mut keys, first_group, lower);
        let scores = keys.into_iter().map(f64::from_bits).collect();
        (Self { lower, scores, tally: Tally::Packed(tally) }, tags)
    }

    fn of_weighted(sample: &Sample) -> Self {
        // Tied scores are sorted by weight, so that row order cannot change a floating-point sum.
        let mut rows = Vec::with_capacity(sample.scores.len());
        let packed = |case: Case| case.weight.to_bits() << 1 | u64::from(case.positive);
        rows.extend(sample.cases().map(|case| (key_of(case.score, sample.lower), packed(case))));
        rows.sort_unstable();
        let (mut sweep, mut sums) = (Self::with_capacity(sample.lower, false, rows.len()), [0.0; 2]);
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            tied.iter().for_each(|&(_, row)| sums[(row & 1) as usize] += f64::from_bits(row >> 1));
            sweep.push(score_of(tied[0].0, sample.lower), sums[1], sums[0]);
        }
        sweep
    }

    /// Creates an empty sweep for [`Self::push`]. Set `whole` only if the counts are 32-bit integers.
    pub fn with_capacity(lower: bool, whole: bool, steps: usize) -> Self {
        let tally = if whole {
            Tally::Packed(PackedCounts::with_capacity(steps))
        } else {
            Tally::Real(Vec::with_capacity(steps))
        };
        Self { lower, scores: Vec::with_capacity(steps), tally }
    }

    /// Adds the next score, with the cumulative true and false positives at that threshold.
    #[inline]
    pub fn push(&mut self, score: f64, tp: f64, fp: f64) {
        self.scores.push(score);
        match &mut self.tally {
            Tally::Whole(tally) => tally.push([tp as u32, fp as u32]),
            Tally::Packed(tally) => tally.extend(&[[tp as u32, fp as u32]]),
            Tally::Real(tally) => tally.push([tp, fp]),
        }
    }

    /// Passes the scores and then the counts of a range of steps to `take`, as bytes.
    pub fn copy_steps(&self, steps: Range<usize>, mut take: impl FnMut(&[u8])) {
        take(cast_slice(&self.scores[steps.clone()]));
        match &self.tally {
            Tally::Real(tally) => take(cast_slice(&tally[steps])),
            whole => take(cast_slice(&whole.whole_counts(steps))),
        }
    }

    /// Adds steps, whose bytes `fill` takes from those of [`Self::copy_steps`].
    pub fn append_steps(&mut self, steps: usize, mut fill: impl FnMut(&mut [u8])) {
        fn more<T: Pod>(list: &mut Vec<T>, steps: usize) -> &mut [u8] {
            let length = list.len();
            list.resize(length + steps, T::zeroed());
            cast_slice_mut(&mut list[length..])
        }
        fill(more(&mut self.scores, steps));
        match &mut self.tally {
            Tally::Whole(tally) => fill(more(tally, steps)),
            Tally::Real(tally) => fill(more(tally, steps)),
            Tally::Packed(tally) => {
                let mut counts = Vec::new();
                fill(more(&mut counts, steps));
                tally.extend(&counts);
            }
        }
    }

    pub fn into_tally(self) -> Tally {
        self.tally
    }

    /// Takes a stricter and a more lenient step, and puts the one with the lower threshold first.
    pub fn in_score_order(&self, [strict, lenient]: [usize; 2]) -> [usize; 2] {
        if self.lower { [strict, lenient] } else { [lenient, strict] }
    }

    pub fn lower(&self) -> bool {
        self.lower
    }

    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// Returns `None` at step 0, where no case is predicted positive.
    pub fn threshold(&self, step: usize) -> Option<f64> {
        step.checked_sub(1).map(|index| self.scores[index])
    }

    /// Returns the step that makes the same predictions as this threshold.
    pub fn step_at(&self, threshold: f64) -> usize {
        self.scores.partition_point(|&score| if self.lower { score <= threshold } else { score >= threshold })
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        let (first, last) = (*self.scores.first()?, *self.scores.last()?);
        Some((first.min(last), first.max(last)))
    }
}
