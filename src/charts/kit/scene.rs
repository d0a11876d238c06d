//! A scene is all that a chart is drawn from.

use std::ops::Deref;

use serde::Deserialize;

use super::grid::Axis;
use crate::analyses::difference::{Difference, DifferenceBand};
use crate::analyses::results::{Answer, results_of};
use crate::analyses::validation::{Validation, ValidationResult};
use crate::model::context::{Context, FprGrid};
use crate::resample::curves::BandSettings;
use crate::resample::splits::SplitSettings;

/// These optional parts of the ROC chart are off in the first lessons.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct ChartLayers {
    pub intervals: bool,
    pub hull: bool,
    pub cost_line: bool,
    pub folds: bool,
    /// The explorer lists the models above its charts, so these need no legend.
    pub hides_legend: bool,
    pub hides_strip: bool,
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub context: Context<'a>,
    pub layers: ChartLayers,
    pub answers: &'a [Answer],
    /// Some charts come in several instances, such as one for each model of many classes.
    pub index: usize,
}

impl<'a> Deref for Scene<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl<'a> Scene<'a> {
    pub fn fpr_axis(self) -> Axis {
        let FprGrid { range: [low, high], log } = self.fpr_grid();
        Axis { low, high, log }
    }

    pub fn difference(self) -> Option<(&'a Difference, DifferenceBand)> {
        (!self.layers.hides_strip).then_some(())?;
        let current = Difference { pair: self.pair()?, band: BandSettings::of(self.context) };
        results_of(self.answers).find(|(question, _)| **question == current)
    }

    pub fn validation(self) -> Option<(&'a Validation, ValidationResult)> {
        let current = Validation(SplitSettings::of(self.context, self.settings.selected));
        results_of(self.answers).find(|(question, _)| **question == current)
    }
}
