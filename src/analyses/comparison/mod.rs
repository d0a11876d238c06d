//! A comparison sets models against each other: by their AUCs, along their curves, and at their thresholds.

pub mod agreement;
mod areas;
mod crossings;
pub mod difference;
mod difference_chart;
pub mod marks;
mod mcnemar;
pub mod over_folds;
pub mod pair_test;
pub mod pairs;
mod standings;

pub use areas::{Comparison, ComparisonView, HOLM};
pub use crossings::{Crossings, CrossingsView};
pub use difference::{Difference, DifferenceView};
pub use mcnemar::{Mcnemar, McnemarView, NEWCOMBE_PAIRED};

use super::prelude::*;

pub const DEFINITION: Definition =
    Definition { charts: &[chart("difference", &difference_chart::CHART)], ..Definition::EMPTY };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ComparisonSettings {
    /// The screen shows these two models. One is the baseline, and by default the other is the best of the rest.
    pub pair: Option<[usize; 2]>,
}

impl OwnSettings for ComparisonSettings {}
