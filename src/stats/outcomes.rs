//! This module is the fast path of McNemar's test, for unweighted rows. It counts 64 cases at a time.

use super::blocks::in_blocks;
use super::sample::Case;

/// Each entry has a bit for each of 64 cases in each of TP, FN, TN and FP.
pub struct Outcomes(Vec<[u64; 4]>);

impl Outcomes {
    /// `classify` gives each case that takes part, and whether it is predicted positive.
    pub fn new(cases: usize, classify: impl Fn(usize) -> Option<(Case, bool)>) -> Self {
        let mut words = vec![[0; 4]; cases.div_ceil(64)];
        in_blocks(cases, (), |(), block| {
            for (at, (case, is_predicted)) in block.filter_map(|at| Some((at, classify(at)?))) {
                let cell = 2 * usize::from(!case.positive) + usize::from(is_predicted != case.positive);
                words[at / 64][cell] |= 1 << (at % 64);
            }
        });
        Self(words)
    }

    /// Counts, for the positives and then the negatives, the cases that both, only this one, only the other and
    /// neither get right.
    pub fn tables(&self, other: &Self) -> [[f64; 4]; 2] {
        let both = |own: usize, others: usize| {
            self.0.iter().zip(&other.0).map(|(a, b)| (a[own] & b[others]).count_ones()).sum::<u32>().into()
        };
        [0, 2].map(|right| std::array::from_fn(|cell| both(right + cell / 2, right + cell % 2)))
    }
}
