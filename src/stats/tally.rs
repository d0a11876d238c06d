//! A tally holds a ROC curve's cumulative counts. It has no scores, so a resampled curve has no thresholds.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::cast;

use super::blocks::in_blocks;
use super::confusion::Confusion;
use super::packed_counts::PackedCounts;
use super::{NO_NEGATIVES, NO_POSITIVES, Value};

/// Each step from 1 on has its true and false positives (TP, FP).
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Tally {
    /// A resample is used only once, so packing it would not pay.
    Whole(Vec<[u32; 2]>),
    Packed(PackedCounts),
    Real(Vec<[f64; 2]>),
}

impl Tally {
    /// Accumulates each step's (negatives, positives). Empty steps stay, because removing them is slow.
    #[inline(never)]
    pub fn of_counts(mut counts: Vec<[u32; 2]>) -> Self {
        // One u64 holds both sums for speed, rotated into (TP, FP) order. Neither overflows into the other.
        let mut sums = 0u64;
        for step in &mut counts {
            sums += cast::<_, u64>(*step).rotate_left(32);
            *step = cast(sums);
        }
        Self::Whole(counts)
    }

    /// Returns the counts after each of these steps, or nothing if they are weighted.
    pub fn whole_counts(&self, after: Range<usize>) -> Cow<'_, [[u32; 2]]> {
        match self {
            Self::Whole(tally) => tally[after].into(),
            Self::Packed(tally) => tally.unpacked(after).into(),
            Self::Real(_) => Cow::default(),
        }
    }

    pub fn is_whole(&self) -> bool {
        !matches!(self, Self::Real(_))
    }

    /// Returns the last step, where every case is predicted positive.
    pub fn last(&self) -> usize {
        match self {
            Self::Whole(tally) => tally.len(),
            Self::Packed(tally) => tally.len(),
            Self::Real(tally) => tally.len(),
        }
    }

    #[inline(always)]
    pub fn tp_fp(&self, step: usize) -> (f64, f64) {
        let Some(index) = step.checked_sub(1) else { return (0.0, 0.0) };
        match self {
            Self::Whole(tally) => (tally[index][0].into(), tally[index][1].into()),
            Self::Packed(tally) => tally.get(index).map(f64::from).into(),
            Self::Real(tally) => (tally[index][0], tally[index][1]),
        }
    }

    /// Sums `terms` over the first `steps` steps. `terms` receives (TP, FP) before and after each step.
    #[inline(always)]
    pub fn sums<const N: usize>(
        &self,
        steps: usize,
        terms: impl Fn((f64, f64), (f64, f64)) -> [f64; N],
    ) -> [f64; N] {
        in_blocks(steps, [0.0; N], |mut sums, block| {
            let mut before = self.tp_fp(block.start);
            let mut add = |after: (f64, f64)| {
                let terms = terms(std::mem::replace(&mut before, after), after);
                (0..N).for_each(|at| sums[at] += terms[at]);
            };
            match self {
                Self::Real(tally) => tally[block].iter().for_each(|&counts| add(counts.into())),
                // A signed number converts faster, and no count comes near its limit.
                _ => self
                    .whole_counts(block)
                    .iter()
                    .for_each(|&[tp, fp]| add(((tp as i32).into(), (fp as i32).into()))),
            }
            sums
        })
    }

    /// Returns (TP, FP) at each step from 1 on.
    #[inline]
    pub fn tallies(&self) -> impl Iterator<Item = (f64, f64)> {
        (1..self.last() + 1).map(|step| self.tp_fp(step))
    }

    /// Returns (positives, negatives).
    pub fn totals(&self) -> (f64, f64) {
        self.tp_fp(self.last())
    }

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

    /// Returns the selection rate, which is the fraction of cases that are predicted positive.
    pub fn share(&self, step: usize) -> f64 {
        let confusion = self.confusion(step);
        confusion.predicted_positives() / confusion.total()
    }

    /// Returns the same with both classes counted equally, so that a rare class has half of the range.
    pub fn balanced_share(&self, step: usize) -> f64 {
        let (tp, fp) = self.tp_fp(step);
        self.both_classes().map_or(self.share(step), |(p, n)| (tp / p + fp / n) / 2.0)
    }

    /// Returns the first step that passes, or `last() + 1` if none does. All later steps must pass too.
    pub fn first_step(&self, passes: impl Fn(usize) -> bool) -> usize {
        first_within(0, self.last() + 1, passes)
    }

    /// Does the same from a step on, and is faster when the result is near it.
    #[inline]
    pub fn first_step_from(&self, mut from: usize, passes: impl Fn(usize) -> bool) -> usize {
        let (mut probe, mut stride) = (from, 1);
        while probe <= self.last() && !passes(probe) {
            (from, probe, stride) = (probe + 1, probe + stride, 2 * stride);
        }
        first_within(from, probe.min(self.last() + 1), passes)
    }
}

#[inline]
fn first_within(mut low: usize, mut high: usize, passes: impl Fn(usize) -> bool) -> usize {
    while low < high {
        let middle = low + (high - low) / 2;
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
