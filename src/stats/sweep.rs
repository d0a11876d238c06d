//! A model sorted once into its distinct scores, with the counts flagged at each. Everything else reads this.
//!
//! A *step* numbers the thresholds: step 0 flags nobody, and step k flags the first k distinct scores.

use super::confusion::Confusion;
use super::sample::Sample;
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
        if sample.weights.is_some() {
            let sorted = sorted_by_class(sample, |key, weight| (key, weight.to_bits()));
            Self::merge(sample.lower, false, &sorted, |(key, weight)| (key, f64::from_bits(weight)))
        } else {
            Self::merge(sample.lower, true, &sorted_by_class(sample, |key, _| key), |key| (key, 1.0))
        }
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

    fn merge<T: Copy>(
        lower: bool,
        whole: bool,
        sorted: &[Vec<T>; 2],
        open: impl Fn(T) -> (u64, f64),
    ) -> Self {
        let [negatives, positives] = sorted;
        let mut sweep = Self::with_capacity(lower, whole, positives.len() + negatives.len());
        let key_at = |rows: &[T], at: usize| rows.get(at).map_or(u64::MAX, |&row| open(row).0);
        let (mut p, mut n, mut tp, mut fp) = (0, 0, 0.0, 0.0);
        while p < positives.len() || n < negatives.len() {
            let key = key_at(positives, p).min(key_at(negatives, n));
            while key_at(positives, p) == key {
                tp += open(positives[p]).1;
                p += 1;
            }
            while key_at(negatives, n) == key {
                fp += open(negatives[n]).1;
                n += 1;
            }
            sweep.push(score_of(key, lower), tp, fp);
        }
        sweep.scores.shrink_to_fit();
        match &mut sweep.tally {
            Tally::Whole(tally) => tally.shrink_to_fit(),
            Tally::Real(tally) => tally.shrink_to_fit(),
        }
        sweep
    }

    pub fn lower(&self) -> bool {
        self.lower
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.tally, Tally::Whole(_))
    }

    /// The step that flags every row.
    pub fn last(&self) -> usize {
        self.scores.len()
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
    #[inline]
    pub fn flagged(&self, step: usize) -> (f64, f64) {
        let Some(index) = step.checked_sub(1) else { return (0.0, 0.0) };
        match &self.tally {
            Tally::Whole(tally) => (tally[index][0].into(), tally[index][1].into()),
            Tally::Real(tally) => (tally[index][0], tally[index][1]),
        }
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

/// [negatives, positives], each in flagging order.
fn sorted_by_class<T: Ord>(sample: &Sample, pack: impl Fn(u64, f64) -> T) -> [Vec<T>; 2] {
    let positives = sample.classes.iter().filter(|&&class| class == sample.positive).count();
    let mut sorted = [Vec::with_capacity(sample.classes.len() - positives), Vec::with_capacity(positives)];
    for case in sample.cases() {
        sorted[usize::from(case.positive)].push(pack(key_of(case.score, sample.lower), case.weight));
    }
    sorted.iter_mut().for_each(|rows| rows.sort_unstable());
    sorted
}

/// An integer that sorts in flagging order, which is faster than comparing floats.
#[inline]
pub fn key_of(score: f64, lower: bool) -> u64 {
    // Adding zero turns -0 into 0.
    let bits = (score + 0.0).to_bits();
    let rising = if bits >> 63 == 1 { !bits } else { bits | 1 << 63 };
    if lower { rising } else { !rising }
}

#[inline]
fn score_of(key: u64, lower: bool) -> f64 {
    let rising = if lower { key } else { !key };
    f64::from_bits(if rising >> 63 == 1 { rising ^ 1 << 63 } else { !rising })
}
