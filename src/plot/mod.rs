//! The charts. They draw with plotters on any backend: a canvas on the page, SVG elsewhere.

mod by_case;
mod curve;
mod curves;
mod grid;
mod legend;
pub mod pen;
mod scores;
#[cfg(test)]
pub mod svg;
mod theme;

use serde::{Deserialize, Serialize};

use crate::report::analysis::Analysis;
use crate::report::view::View;
use curve::Kind;
use pen::{Frame, Pen};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Chart {
    Scores,
    Roc,
    Pr,
    /// The ROC curve as far as the threshold has built it.
    Trace,
    /// The same, over the grid of pairs that its area counts.
    Pairs,
    /// A model's stroke and letter.
    Key(usize),
}

/// Only the overlay depends on a threshold, so only it is drawn again as the slider moves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Base,
    Overlay,
}

/// The threshold that a place on a chart stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Hit {
    pub model: usize,
    pub step: usize,
}

/// What every chart is drawn from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub analysis: &'a Analysis,
    pub view: &'a View,
}

impl Chart {
    pub fn draw(&self, pen: &mut Pen, scene: Scene, layer: Layer) {
        match *self {
            Self::Scores => scores::draw(pen, scene, layer),
            Self::Roc => curves::draw(pen, scene, Kind::Roc, layer),
            Self::Pr => curves::draw(pen, scene, Kind::Pr, layer),
            Self::Trace => by_case::draw(pen, scene, false, layer),
            Self::Pairs => by_case::draw(pen, scene, true, layer),
            Self::Key(style) if layer == Layer::Base => {
                legend::key(pen, (1.0, pen.frame.height / 2.0), style);
            }
            Self::Key(_) => {}
        }
    }

    /// A drag that is under way stays with the selected model; a new one may take hold of another.
    pub fn hit(&self, frame: Frame, scene: Scene, at: (f64, f64), is_dragging: bool) -> Option<Hit> {
        match self {
            Self::Scores => Some(scores::hit(frame, scene, at.0)),
            Self::Roc => curves::hit(frame, scene, Kind::Roc, at, is_dragging),
            Self::Pr => curves::hit(frame, scene, Kind::Pr, at, is_dragging),
            Self::Trace | Self::Pairs => curves::hit(frame, scene, Kind::Roc, at, true),
            Self::Key(_) => None,
        }
    }
}
