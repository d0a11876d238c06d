//! The estimation lab trains and tests a learner many times, with the same splits that validate thresholds.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::learner::Learner;
use crate::resample::job::ResampleJob;
use crate::stats::confusion::Confusion;
use crate::stats::split::{Balance, Method, Population, Split, SplitPlan, Splitter};

pub const MOST_ROWS: usize = 3000;
pub const MOST_FEATURES: usize = 50;
pub const REPEATS: u32 = 20;
/// The learning curve trains on these fractions of the rows. The other rows are the test set.
pub const SIZES: [f64; 9] = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 0.98];
pub const FOLDS: u32 = 5;
/// Each fit is judged at the thresholds 0, 0.01 and so on up to 1, so that moving the threshold needs no training.
pub const THRESHOLDS: usize = 101;

/// A design is a method for estimating a learner's accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Design {
    Training,
    Holdout,
    Subsample,
    Stratified,
    Over,
    Under,
    Kfold,
    Bootstrap,
}

impl Design {
    pub const ALL: [Self; 8] = {
        use Design::*;
        [Training, Holdout, Subsample, Stratified, Over, Under, Kfold, Bootstrap]
    };

    /// Returns the design's title, and a sentence that explains it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Training => ("Training rows", "Trains on all rows and tests on the same ones."),
            Self::Holdout => ("Holdout", "Trains on a random two thirds and tests on the rest."),
            Self::Subsample => ("Subsampling", "Averages five random holdouts."),
            Self::Stratified => ("Stratified", "A holdout with the same class proportions in both sets."),
            Self::Over => (
                "Oversampled",
                "A stratified holdout that repeats minority-class training rows to balance the classes.",
            ),
            Self::Under => (
                "Undersampled",
                "A stratified holdout that removes majority-class training rows to balance the classes.",
            ),
            Self::Kfold => {
                ("5-fold", "Cross-validation: each of five stratified folds (parts) is the test set once.")
            }
            Self::Bootstrap => (
                "Bootstrap",
                "Trains on rows sampled with replacement and tests on the rest; averages five samples.",
            ),
        }
    }

    /// Returns the split plan for one estimate. The estimate averages over the plan's splits.
    pub fn plan(self) -> SplitPlan {
        let (method, stratify, balance) = match self {
            Self::Training => (Method::Training, false, None),
            Self::Holdout => (Method::Holdout, false, None),
            Self::Subsample => (Method::Subsample, false, None),
            Self::Stratified => (Method::Holdout, true, None),
            Self::Over => (Method::Holdout, true, Some(Balance::Over)),
            Self::Under => (Method::Holdout, true, Some(Balance::Under)),
            Self::Kfold => (Method::Kfold, true, None),
            Self::Bootstrap => (Method::Bootstrap, false, None),
        };
        let repeats = Some(if self == Self::Kfold { 1 } else { FOLDS });
        SplitPlan { method, stratify, balance, repeats, folds: Some(FOLDS), ..SplitPlan::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    Estimate(Learner, Design),
    Learning(Learner),
    OutOfFold(Vec<Learner>),
}

#[derive(Serialize, Deserialize)]
pub struct LabJob {
    pub population: Population,
    pub features: Vec<Vec<f64>>,
    pub experiment: Experiment,
    pub seed: u32,
}

fn repeated(copies: &[f64]) -> Vec<usize> {
    copies.iter().enumerate().flat_map(|(row, &copies)| std::iter::repeat_n(row, copies as usize)).collect()
}

impl ResampleJob for LabJob {
    fn replicates(&self) -> u32 {
        match self.experiment {
            Experiment::Estimate(_, Design::Training) => 1,
            Experiment::Estimate(..) => REPEATS,
            Experiment::Learning(_) => REPEATS * SIZES.len() as u32,
            Experiment::OutOfFold(_) => FOLDS,
        }
    }

    fn effort(&self) -> usize {
        10_000 * self.population.rows
    }

    fn run(&self, replicates: Range<u32>) -> Vec<f64> {
        replicates.flat_map(|index| self.replicate(index)).collect()
    }
}

impl LabJob {
    pub fn splits(&self, design: Design, repeat: u32) -> Vec<Split> {
        let plan = design.plan();
        let (splitter, count) = (Splitter::new(&self.population, plan), plan.splits(&self.population));
        (0..count).map(|at| splitter.split(self.seed, repeat * count + at)).collect()
    }

    /// Runs one replicate. For each threshold, an estimate returns accuracy, recall and test prevalence, and a learning
    /// curve returns training size, training accuracy and test accuracy. A fold returns each learner's out-of-fold scores.
    #[inline(never)]
    fn replicate(&self, index: u32) -> Vec<f64> {
        let accuracy = |c: Confusion| (c.tp + c.tn) / c.total();
        match &self.experiment {
            &Experiment::Estimate(learner, design) => {
                let mut sums = [Confusion::default(); THRESHOLDS];
                for split in self.splits(design, index) {
                    let [all] = self.evaluate(learner, &split.train, [&split.test]);
                    for (sum, c) in sums.iter_mut().zip(all) {
                        *sum = Confusion::new(sum.tp + c.tp, sum.fn_ + c.fn_, sum.fp + c.fp, sum.tn + c.tn);
                    }
                }
                sums.map(|c| [accuracy(c), c.tp / c.positives(), c.positives() / c.total()]).concat()
            }
            &Experiment::Learning(learner) => {
                let train_share = SIZES[index as usize % SIZES.len()];
                let plan = SplitPlan { train_share, ..Design::Stratified.plan() };
                let Split { train, test } = Splitter::new(&self.population, plan).split(self.seed, index);
                let ([own, other], size) =
                    (self.evaluate(learner, &train, [&train, &test]), train.iter().sum());
                (0..THRESHOLDS).flat_map(|at| [size, accuracy(own[at]), accuracy(other[at])]).collect()
            }
            Experiment::OutOfFold(learners) => {
                let split = self.splits(Design::Kfold, 0).swap_remove(index as usize);
                let rows = repeated(&split.test);
                let mut all = vec![f64::NAN; learners.len() * self.population.rows];
                for (learner, scores) in learners.iter().zip(all.chunks_mut(self.population.rows)) {
                    let given = self.scores(*learner, &split.train, &rows).unwrap_or_default();
                    rows.iter().zip(given).for_each(|(&row, score)| scores[row] = score);
                }
                all
            }
        }
    }

    fn scores(&self, learner: Learner, train: &[f64], asked: &[usize]) -> Option<Vec<f64>> {
        let features = |rows: &[usize]| Vec::from_iter(rows.iter().map(|&row| self.features[row].as_slice()));
        let train = repeated(train);
        let is_positive: Vec<bool> = train.iter().map(|&row| row < self.population.positive_rows).collect();
        learner.scores(&features(&train), &is_positive, &features(asked))
    }

    /// Trains once and returns each part's confusion matrix at each threshold.
    /// The matrices are empty if training fails.
    fn evaluate<const N: usize>(
        &self,
        learner: Learner,
        train: &[f64],
        parts: [&[f64]; N],
    ) -> [[Confusion; THRESHOLDS]; N] {
        let parts = parts.map(repeated);
        let mut scores = self.scores(learner, train, &parts.concat()).unwrap_or_default().into_iter();
        parts.map(|rows| {
            let mut all = [Confusion::default(); THRESHOLDS];
            for (row, score) in rows.into_iter().zip(&mut scores) {
                for (at, c) in all.iter_mut().enumerate() {
                    *c.cell_mut(row < self.population.positive_rows, score >= at as f64 / 100.0) += 1.0;
                }
            }
            all
        })
    }
}
