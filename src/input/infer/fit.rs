//! This module measures how well some numbers tell two classes apart, as evidence for or against a reading.

use crate::input::build::ranked_model::RankedModel;
use crate::input::profile::{ENOUGH_ROWS, Profile, sampled};
use crate::stats::sample::{ClassIndex, LEFT_OUT, Sample};
use crate::stats::sweep::Sweep;

#[derive(Clone, Copy)]
pub struct Fit {
    pub auc: f64,
    /// This is the p-value of the test against an AUC of 0.5.
    pub p: f64,
}

impl Fit {
    pub fn of_model(ranked: &RankedModel) -> Option<Self> {
        Some(Self { auc: ranked.auc.ok()?, p: ranked.rough_p.ok()? })
    }

    pub fn of_sample(sample: &Sample) -> Option<Self> {
        Self::of_model(&RankedModel::new(Sweep::new(sample)))
    }

    /// Measures a sample of the rows, if they are enough. A row whose class is unknown is left out.
    pub fn of_rows(
        rows: usize,
        is_positive: impl Fn(usize) -> Option<bool>,
        score: impl Fn(usize) -> f64,
    ) -> Option<Self> {
        let classes =
            Vec::from_iter(sampled(rows).map(|row| is_positive(row).map_or(LEFT_OUT, ClassIndex::from)));
        let scores = Vec::from_iter(sampled(rows).map(score));
        let sample = Sample { classes: &classes, positive: 1, scores: &scores, lower: false, weights: None };
        (rows >= ENOUGH_ROWS).then(|| Self::of_sample(&sample))?
    }

    /// Either of the two classes may count as positive here.
    pub fn of_columns(classes: &Profile, score: &Profile) -> Option<Self> {
        let is_first = |row| classes.cells.at(row).map(|key| key == 0);
        Self::of_rows(score.table.rows, is_first, |row| score.number(row))
    }

    pub fn is_above_chance(self) -> bool {
        self.auc > 0.5 && self.p < 0.05
    }

    pub fn is_below_chance(self) -> bool {
        self.auc < 0.5 && self.p < 0.05
    }

    /// Many columns may be tried, so the level is strict.
    pub fn is_related(self) -> bool {
        self.p < 0.001
    }
}
