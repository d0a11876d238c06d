//! A comparison sets models against each other: by their AUCs, along their curves, and at their thresholds.

mod areas;
mod crossings;
pub mod difference;
mod difference_chart;
pub mod marks;
mod mcnemar;
mod over_folds;
mod pair_test;
pub mod pairs;
mod standings;

pub use areas::{Comparison, ComparisonView};
pub use crossings::{Crossings, CrossingsView};
pub use difference::{Difference, DifferenceView};
pub use mcnemar::{Mcnemar, McnemarView};

use super::prelude::*;

pub const DEFINITION: Definition =
    Definition { charts: &[chart("difference", &difference_chart::CHART)], ..Definition::EMPTY };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ComparisonSettings {
    /// The screen shows these two models. By default they are those with the first two styles.
    pub pair: Option<[usize; 2]>,
}

impl OwnSettings for ComparisonSettings {}
