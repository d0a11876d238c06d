//! The corrected resampled t-test asks which of two methods is better. Unlike DeLong's test, it allows for the
//! variation that comes from training on other rows.

use foldhash::HashSet;

use crate::analyses::prelude::*;
use crate::input::build::cases::{Cases, Folds};
use crate::model::breakdown::with_sample;
use crate::stats::delong::Test;
use crate::stats::sweep::Sweep;

pub const NADEAU_BENGIO: Source = Source {
    citation: "Nadeau and Bengio 2003",
    reference: "Nadeau C, Bengio Y. Inference for the generalization error. Mach Learn 2003;52:239-281.",
};

const FEWEST_FOLDS: usize = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FoldTest {
    pub folds: usize,
    /// This is the mean of the folds' differences.
    pub difference: f64,
    pub test: Test,
}

/// These are some of a model's cases, divided by fold.
pub struct Division {
    pub folds: Vec<Vec<u32>>,
    /// This is the number of test rows of a fold over the number of its training rows.
    ratio: f64,
}

impl Division {
    /// Returns `None` if the cases are in too few folds.
    pub fn new(all: &Cases, used: impl Iterator<Item = usize>) -> Option<Self> {
        let Folds { names, of_case, repeats } = all.folds.as_ref()?;
        let mut folds = vec![Vec::new(); names.len()];
        used.for_each(|case| folds[of_case[case] as usize].push(case as u32));
        folds.retain(|cases| !cases.is_empty());
        let rows = folds.iter().map(Vec::len).sum::<usize>() as f64;
        let tested = rows / folds.len() as f64;
        let cases =
            distinct_cases(all, &folds).filter(|&cases| cases > tested).unwrap_or(rows / *repeats as f64);
        (folds.len() >= FEWEST_FOLDS).then(|| Self { folds, ratio: tested / (cases - tested) })
    }

    /// `own_case` gives the model's own number for a case.
    pub fn aucs(
        &self,
        rows: &RowEvaluation,
        model: usize,
        own_case: impl Fn(usize) -> usize,
    ) -> Value<Vec<f64>> {
        let auc = |cases: &Vec<u32>| {
            let cases = Vec::from_iter(cases.iter().map(|&case| own_case(case as usize) as u32));
            let sweep = with_sample(rows.dataset.models[model].sample(), &cases, Sweep::new);
            roc::auc(&sweep).or(Err(Undefined("a fold has only one class")))
        };
        self.folds.iter().map(auc).collect()
    }

    pub fn test(&self, [a, b]: [&[f64]; 2], level: f64) -> Value<FoldTest> {
        require(self.ratio.is_finite() && self.ratio > 0.0, "each fold holds all the cases")?;
        let (differences, folds) = (Spread::new(a.iter().zip(b).map(|(a, b)| a - b)), self.folds.len());
        let (difference, deviation) = (differences.mean()?, differences.deviation()?);
        let error =
            if deviation > 1e-12 { deviation * (1.0 / folds as f64 + self.ratio).sqrt() } else { 0.0 };
        let test = Test::new(difference, error, folds as f64 - 1.0, level);
        Ok(FoldTest {
            folds,
            difference,
            test: test.or(Err(Undefined("the difference is the same in every fold")))?,
        })
    }
}

/// Resamples need not partition the rows. An ID that comes at most once in each fold shows how many cases there are.
fn distinct_cases(all: &Cases, folds: &[Vec<u32>]) -> Option<f64> {
    let clusters = all.covariates.clusters.as_ref()?;
    let mut seen = HashSet::default();
    for cases in folds {
        let own = HashSet::from_iter(cases.iter().map(|&case| clusters.at(case as usize)));
        (own.len() == cases.len()).then(|| seen.extend(own))?;
    }
    Some(seen.len() as f64)
}
