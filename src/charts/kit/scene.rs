//! A scene is all that a chart is drawn from.

use std::ops::Deref;

use serde::Deserialize;

use super::grid::Axis;
use super::motion::Moment;
use crate::analyses::Answer;
use crate::model::context::{Context, FprGrid};

/// These optional parts of the ROC chart are off in the first lessons.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct ChartLayers {
    pub intervals: bool,
    pub hull: bool,
    pub cost_line: bool,
    pub folds: bool,
    /// The explorer lists the models beside its charts, so these need no legend.
    pub hides_legend: bool,
    pub hides_strip: bool,
    /// The score chart prints no counts while a student is asked for one.
    pub hides_counts: bool,
    /// The lessons and the first example name the line of chance, and shade the area under a lone curve.
    pub teaches: bool,
    /// The Compare view draws the baseline in grey.
    pub compares: bool,
    /// An exported figure uses the field's abbreviations, and shows only the points that a report has.
    #[serde(skip)]
    pub is_plain: bool,
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub context: Context<'a>,
    pub layers: ChartLayers,
    pub answers: &'a [Answer],
    /// Some charts come in several instances, such as one for each model of many classes.
    pub index: usize,
    pub moment: &'a Moment,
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
}
