//! What is known beyond the sweeps, and which of it the charts are to show.

use serde::{Deserialize, Serialize};

use super::bands::{CurveBand, DifferenceBand};
use super::folds::FoldReport;
use super::lab::{Estimate, LearningPoint};
use super::validation::Validation;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Findings {
    /// The first lessons do without them.
    pub intervals: bool,
    pub hull: bool,
    pub cost_line: bool,
    /// Of the view's pair.
    pub crossings: Vec<f64>,
    pub differences: Vec<DifferenceBand>,
    pub bands: Vec<CurveBand>,
    pub folds: Vec<FoldReport>,
    pub validations: Vec<Validation>,
    /// The last is the one whose splits are drawn.
    pub estimates: Vec<Estimate>,
    pub learning: Vec<LearningPoint>,
}
