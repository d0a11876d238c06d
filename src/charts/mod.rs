//! The charts draw with plotters on any backend: a canvas on the page, and SVG elsewhere.
//!
//! This list has the charts that belong to no one analysis. An analysis lists its own.

pub mod kit;
mod roc_layers;

mod class_curves;
mod class_matrix;
mod det;
mod essentials;
mod gains;
mod gap;
mod key;
mod lift;
mod matrix;
mod pairs;
mod pr;
mod roc;
#[cfg(feature = "full")]
mod scenes;
mod scores;
mod trace;
mod trade;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::analyses;
pub use kit::definition::Chart;
use kit::definition::chart;

/// The viewer has only these charts.
const FIRST_SCREEN: &[Chart] = &[
    chart("roc", &roc::CHART),
    chart("pr", &pr::CHART),
    chart("det", &det::CHART),
    chart("scores", &scores::CHART),
    chart("key", &key::CHART),
];

const OTHERS: &[Chart] = &[
    chart("gains", &gains::CHART),
    chart("lift", &lift::CHART),
    chart("verdict_roc", &gap::ROC),
    chart("verdict_pr", &gap::PR),
    chart("trade", &trade::CHART),
    chart("class_curves", &class_curves::CHART),
    chart("essentials", &essentials::CHART),
    chart("matrix", &matrix::CHART),
    chart("class_matrix", &class_matrix::CHART),
    chart("trace", &trace::CHART),
    chart("pairs", &pairs::CHART),
];

impl Chart {
    pub fn all() -> Vec<Self> {
        let mut all = FIRST_SCREEN.to_vec();
        if cfg!(feature = "full") {
            all.extend(OTHERS);
            all.extend(analyses::DEFINITIONS.iter().flat_map(|analysis| analysis.charts));
        }
        #[cfg(feature = "full")]
        all.extend(scenes::SCENES);
        all
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::all().into_iter().find(|chart| chart.id == id)
    }
}

impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("no chart has this id"))
    }
}
