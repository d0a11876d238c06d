//! The lab runs experiments with real learners, and takes the dataset's numeric columns as the features.

mod estimates_chart;
pub mod experiments;
mod learning_chart;
mod splits_chart;

pub use experiments::{Lab, LabView};

use super::prelude::*;
use crate::model::bounds::RATE;

pub const DEFINITION: Definition = Definition {
    charts: &[
        chart("splits", &splits_chart::CHART),
        chart("accuracies", &estimates_chart::ACCURACIES),
        chart("recalls", &estimates_chart::RECALLS),
        chart("learning", &learning_chart::CHART),
    ],
    ..Definition::EMPTY
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LabSettings {
    /// The learners predict positive from this score.
    pub threshold: f64,
}

impl Default for LabSettings {
    fn default() -> Self {
        Self { threshold: 0.5 }
    }
}

impl OwnSettings for LabSettings {
    fn is_valid(&self) -> bool {
        RATE.contain(self.threshold)
    }
}
