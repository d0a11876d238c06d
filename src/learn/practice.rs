//! An exercise has few enough cases to be worked by hand. Its seed fixes it, so that a class can share it.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Serialize;

use crate::stats::random::{Random, stream};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Exercise {
    /// Each case has its score and whether it is positive. They are in no order.
    pub cases: Vec<(f64, bool)>,
    /// The threshold is one of the scores, since "at least" is part of what is practised.
    pub threshold: f64,
    pub moves: Vec<(f64, usize, usize)>,
}

impl Exercise {
    /// Draws until the four counts differ, so that a wrong answer shows which cells were confused.
    pub fn new(seed: u32) -> Self {
        let mut attempts = (0..).map(|attempt| Self::drawn(seed, attempt));
        attempts.find(Self::is_instructive).expect("the attempts never end")
    }

    fn drawn(seed: u32, attempt: u32) -> Self {
        let mut random = stream(seed, attempt);
        let mut cases = tied_cases(&mut random, 12);
        let (threshold, moves) = (cases[1].0, moves_of(&cases));
        cases.sort_by(|a, b| b.0.total_cmp(&a.0));
        cases.shuffle(&mut random);
        Self { cases, threshold, moves }
    }

    fn is_instructive(&self) -> bool {
        let count =
            |cell| self.cases.iter().filter(|case| (case.1, case.0 >= self.threshold) == cell).count();
        let [tp, fn_, fp, tn] = [(true, true), (true, false), (false, true), (false, false)].map(count);
        fn_.min(fp) > 0 && fn_ != fp && tp != tn && tp.min(tn) > fn_.max(fp)
    }
}

/// Draws cases whose scores are twentieths. The last is tied with the first, and is of the other class.
pub fn tied_cases(random: &mut Random, count: usize) -> Vec<(f64, bool)> {
    let mut twentieths = Vec::from_iter(1..20);
    twentieths.shuffle(random);
    let scores = twentieths[..count - 1].iter().map(|&twentieth| f64::from(twentieth) / 20.0);
    let mut cases = Vec::from_iter(scores.map(|score| (score, random.random::<f64>() < score)));
    cases.push((cases[0].0, !cases[0].1));
    cases
}

/// Returns each distinct score, from the highest, with its counts of positives and of negatives.
pub fn moves_of(cases: &[(f64, bool)]) -> Vec<(f64, usize, usize)> {
    let mut cases = cases.to_vec();
    cases.sort_by(|a, b| b.0.total_cmp(&a.0));
    let positives = |equal: &[(f64, bool)]| equal.iter().filter(|case| case.1).count();
    let ties = cases.chunk_by(|a, b| a.0 == b.0);
    ties.map(|tied| (tied[0].0, positives(tied), tied.len() - positives(tied))).collect()
}
