//! The running counts behind a ROC curve. They know no scores, so a resampled curve cannot be asked for a threshold.

use bytemuck::cast;

use super::confusion::Confusion;
use super::{NO_NEGATIVES, NO_POSITIVES, Value};

/// Holds (TP, FP) for each step from 1 on. Whole counts take half the memory of weights.
#[derive(Clone, Debug, PartialEq)]
pub enum Tally {
    Whole(Vec<[u32; 2]>),
    Real(Vec<[f64; 2]>),
}

impl Tally {
    /// Takes each step's (negatives, positives). Empty steps stay, since removing them costs as much as a resample.
    pub fn of_counts(mut counts: Vec<[u32; 2]>) -> Self {
        // One word holds both running sums, with its halves swapped. Neither can overflow into the other.
        let mut sums = 0u64;
        for step in &mut counts {
            sums += cast::<_, u64>(*step).rotate_left(32);
            *step = cast(sums);
        }
        Self::Whole(counts)
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Whole(_))
    }

    /// The step that flags every row.
    pub fn last(&self) -> usize {
        match self {
            Self::Whole(tally) => tally.len(),
            Self::Real(tally) => tally.len(),
        }
    }

    /// (TP, FP) at a step.
    #[inline(always)]
    pub fn tp_fp(&self, step: usize) -> (f64, f64) {
        let Some(index) = step.checked_sub(1) else { return (0.0, 0.0) };
        match self {
            Self::Whole(tally) => (tally[index][0].into(), tally[index][1].into()),
            Self::Real(tally) => (tally[index][0], tally[index][1]),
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
            let after = self.tp_fp(index + 1);
            let terms = terms(before, after);
            (0..N).for_each(|at| sums[at] += terms[at]);
            before = after;
        }
        sums
    }

    /// (TP, FP) at each step from 1 on. A pass over these is quicker than one over [`Self::tp_fp`].
    #[inline]
    pub fn tallies(&self) -> impl Iterator<Item = (f64, f64)> {
        let (whole, real): (&[[u32; 2]], &[[f64; 2]]) = match self {
            Self::Whole(tally) => (tally, &[]),
            Self::Real(tally) => (&[], tally),
        };
        whole.iter().map(|&[tp, fp]| (tp.into(), fp.into())).chain(real.iter().map(|&[tp, fp]| (tp, fp)))
    }

    /// (positives, negatives).
    pub fn totals(&self) -> (f64, f64) {
        self.tp_fp(self.last())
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
        let ((tp, fp), (positives, negatives)) = (self.tp_fp(step), self.totals());
        Confusion::new(tp, positives - tp, fp, negatives - fp)
    }

    /// The share of all rows that a step flags.
    pub fn share(&self, step: usize) -> f64 {
        let confusion = self.confusion(step);
        confusion.predicted_positives() / confusion.total()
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
}
