//! A model sorted once into its distinct scores, with the counts flagged at each. Everything else reads this.
//!
//! A *step* numbers the thresholds: step 0 flags nobody, and step k flags the first k distinct scores.

use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice, cast_slice_mut};

use super::confusion::Confusion;
use super::order::{self, key_of, score_of};
use super::sample::{LEFT_OUT, Sample};
use super::{NO_NEGATIVES, NO_POSITIVES, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    lower: bool,
    /// In the order in which they are flagged.
    scores: Vec<f64>,
    /// Running (TP, FP), one pair for each score.
    tally: Tally,
}

/// Plain counts take half the memory of weights.
#[derive(Clone, Debug, PartialEq)]
enum Tally {
    Whole(Vec<[u32; 2]>),
    Real(Vec<[f64; 2]>),
}

impl Sweep {
    pub fn new(sample: &Sample) -> Self {
        let mut sweep =
            if sample.weights.is_some() { Self::of_weighted(sample) } else { Self::of_plain(sample) };
        sweep.scores.shrink_to_fit();
        match &mut sweep.tally {
            Tally::Whole(tally) => tally.shrink_to_fit(),
            Tally::Real(tally) => tally.shrink_to_fit(),
        }
        sweep
    }

    #[inline(never)]
    fn of_plain(sample: &Sample) -> Self {
        let Sample { classes, positive, scores, lower, .. } = *sample;
        let (keys, negatives) = order::sorted(scores.len(), |row| {
            (classes[row] != LEFT_OUT && !scores[row].is_nan())
                .then(|| (key_of(scores[row], lower), classes[row] == positive))
        });
        let (negatives, positives) = keys.split_at(negatives);
        let (mut scores, mut tally) = (Vec::with_capacity(keys.len()), Vec::with_capacity(keys.len()));
        let key_at = |keys: &[u64], at: usize| keys.get(at).copied().unwrap_or(u64::MAX);
        let (mut tp, mut fp, mut before) = (0, 0, u64::MAX);
        for _ in 0..keys.len() {
            let (positive, negative) = (key_at(positives, tp), key_at(negatives, fp));
            let key = positive.min(negative);
            (tp, fp) = (tp + usize::from(positive < negative), fp + usize::from(positive >= negative));
            if key == before {
                tally.pop();
            } else {
                scores.push(score_of(key, sample.lower));
            }
            tally.push([tp as u32, fp as u32]);
            before = key;
        }
        Self { lower: sample.lower, scores, tally: Tally::Whole(tally) }
    }

    fn of_weighted(sample: &Sample) -> Self {
        // Equal scores go by weight, so that the order of the rows cannot change a sum.
        let mut rows = Vec::with_capacity(sample.scores.len());
        rows.extend(
            sample.cases().map(|it| {
                (key_of(it.score, sample.lower), it.weight.to_bits() << 1 | u64::from(it.positive))
            }),
        );
        rows.sort_unstable();
        let (mut sweep, mut sums) = (Self::with_capacity(sample.lower, false, rows.len()), [0.0; 2]);
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            tied.iter().for_each(|&(_, row)| sums[(row & 1) as usize] += f64::from_bits(row >> 1));
            sweep.push(score_of(tied[0].0, sample.lower), sums[1], sums[0]);
        }
        sweep
    }

    /// From each step's (negatives, positives). It has no scores, and a step may flag nothing new:
    /// passing over those would take as long as drawing a resample does.
    pub fn of_counts(mut counts: Vec<[u32; 2]>) -> Self {
        // Both running sums in one word, with its halves swapped. Neither can overflow into the other.
        let mut sums = 0u64;
        for step in &mut counts {
            sums += cast::<_, u64>(*step).rotate_left(32);
            *step = cast(sums);
        }
        Self { lower: true, scores: Vec::new(), tally: Tally::Whole(counts) }
    }

    /// To be filled by [`Self::push`]. `whole` promises counts that fit in 32 bits.
    pub fn with_capacity(lower: bool, whole: bool, steps: usize) -> Self {
        let tally = if whole {
            Tally::Whole(Vec::with_capacity(steps))
        } else {
            Tally::Real(Vec::with_capacity(steps))
        };
        Self { lower, scores: Vec::with_capacity(steps), tally }
    }

    /// Adds the next score, with all that is flagged up to and including it.
    #[inline]
    pub fn push(&mut self, score: f64, tp: f64, fp: f64) {
        self.scores.push(score);
        match &mut self.tally {
            Tally::Whole(tally) => tally.push([tp as u32, fp as u32]),
            Tally::Real(tally) => tally.push([tp, fp]),
        }
    }

    /// Some steps as bytes: their scores, then their tallies.
    pub fn bytes(&self, steps: Range<usize>) -> [&[u8]; 2] {
        let tally = match &self.tally {
            Tally::Whole(tally) => cast_slice(&tally[steps.clone()]),
            Tally::Real(tally) => cast_slice(&tally[steps.clone()]),
        };
        [cast_slice(&self.scores[steps]), tally]
    }

    /// Adds steps, for the caller to fill with what [`Self::bytes`] gave.
    pub fn extend(&mut self, steps: usize) -> [&mut [u8]; 2] {
        fn more<T: Pod>(list: &mut Vec<T>, steps: usize) -> &mut [u8] {
            let length = list.len();
            list.resize(length + steps, T::zeroed());
            cast_slice_mut(&mut list[length..])
        }
        let tally = match &mut self.tally {
            Tally::Whole(tally) => more(tally, steps),
            Tally::Real(tally) => more(tally, steps),
        };
        [more(&mut self.scores, steps), tally]
    }

    pub fn lower(&self) -> bool {
        self.lower
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.tally, Tally::Whole(_))
    }

    /// The step that flags every row.
    pub fn last(&self) -> usize {
        match &self.tally {
            Tally::Whole(tally) => tally.len(),
            Tally::Real(tally) => tally.len(),
        }
    }

    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// `None` at step 0, which flags nobody.
    pub fn threshold(&self, step: usize) -> Option<f64> {
        step.checked_sub(1).map(|index| self.scores[index])
    }

    /// The step that flags the same rows as this threshold.
    pub fn step_at(&self, threshold: f64) -> usize {
        self.scores.partition_point(|&score| if self.lower { score <= threshold } else { score >= threshold })
    }

    /// (TP, FP) at a step.
    #[inline(always)]
    pub fn flagged(&self, step: usize) -> (f64, f64) {
        let Some(index) = step.checked_sub(1) else { return (0.0, 0.0) };
        match &self.tally {
            Tally::Whole(tally) => (tally[index][0].into(), tally[index][1].into()),
            Tally::Real(tally) => (tally[index][0], tally[index][1]),
        }
    }

    /// The sums of some terms over the first steps, from (TP, FP) before and at each.
    #[inline(always)]
    pub fn sums<const N: usize>(
        &self,
        steps: usize,
        terms: impl Fn((f64, f64), (f64, f64)) -> [f64; N],
    ) -> [f64; N] {
        let (mut sums, mut before) = ([0.0; N], (0.0, 0.0));
        for index in 0..steps {
            let after = self.flagged(index + 1);
            let terms = terms(before, after);
            (0..N).for_each(|at| sums[at] += terms[at]);
            before = after;
        }
        sums
    }

    /// (TP, FP) at each step from 1 on. A pass over these is quicker than one over [`Self::flagged`].
    #[inline]
    pub fn tallies(&self) -> impl Iterator<Item = (f64, f64)> {
        let (whole, real): (&[[u32; 2]], &[[f64; 2]]) = match &self.tally {
            Tally::Whole(tally) => (tally, &[]),
            Tally::Real(tally) => (&[], tally),
        };
        whole.iter().map(|&[tp, fp]| (tp.into(), fp.into())).chain(real.iter().map(|&[tp, fp]| (tp, fp)))
    }

    /// (positives, negatives).
    pub fn totals(&self) -> (f64, f64) {
        self.flagged(self.last())
    }

    /// As [`Self::totals`], for numbers that need rows of both classes.
    pub fn both_classes(&self) -> Value<(f64, f64)> {
        match self.totals() {
            (0.0, _) => Err(NO_POSITIVES),
            (_, 0.0) => Err(NO_NEGATIVES),
            totals => Ok(totals),
        }
    }

    #[inline]
    pub fn confusion(&self, step: usize) -> Confusion {
        let ((tp, fp), (positives, negatives)) = (self.flagged(step), self.totals());
        Confusion::new(tp, positives - tp, fp, negatives - fp)
    }

    /// The share of all rows that a step flags.
    pub fn share(&self, step: usize) -> f64 {
        let confusion = self.confusion(step);
        confusion.flagged() / confusion.total()
    }

    /// The first step that passes a test which all later steps pass too; `last() + 1` when none does.
    pub fn first_step(&self, passes: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (0, self.last() + 1);
        while low < high {
            let middle = low + (high - low) / 2;
            if passes(middle) { high = middle } else { low = middle + 1 }
        }
        low
    }

    /// (lowest, highest) score.
    pub fn range(&self) -> Option<(f64, f64)> {
        let (first, last) = (*self.scores.first()?, *self.scores.last()?);
        Some((first.min(last), first.max(last)))
    }
}
