//! The charts. They draw with plotters on any backend: a canvas on the page, SVG elsewhere.

mod by_case;
mod caption;
mod classes;
mod curve;
mod curves;
mod difference;
mod grid;
mod held_out;
mod lab;
mod layers;
mod legend;
pub mod pen;
mod scores;
pub mod svg;
mod theme;
mod trade;

use serde::{Deserialize, Serialize};

use crate::report::analysis::Analysis;
use crate::report::bands::DifferenceBand;
use crate::report::findings::Findings;
use crate::report::validation::Validation;
use crate::report::view::View;
use curve::Kind;
use grid::Axis;
use pen::{Area, Frame, Pen};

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
    /// One model's TPR minus another's.
    Difference,
    /// A metric against the threshold.
    Trade,
    HeldOut,
    /// The page shows a table; this one is for figures.
    Matrix,
    /// Of the class report with this number.
    ClassMatrix(usize),
    ClassCurves(usize),
    Splits,
    Accuracies,
    Recalls,
    /// With this size marked.
    Learning(usize),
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
    pub findings: &'a Findings,
}

impl<'a> Scene<'a> {
    fn fpr_axis(&self) -> Axis {
        let [low, high] = self.view.fpr_range(self.analysis);
        Axis { low, high, log: self.view.log }
    }

    fn difference(&self) -> Option<&'a DifferenceBand> {
        self.findings.differences.iter().find(|band| Some(band.pair) == self.view.pair())
    }

    fn validation(&self) -> Option<&'a Validation> {
        self.findings.validations.iter().find(|validation| validation.model == self.view.selected)
    }

    fn style(&self, model: usize) -> usize {
        self.view.models[model].style.unwrap_or(0)
    }
}

impl Chart {
    pub fn draw(&self, pen: &mut Pen, scene: Scene, layer: Layer) {
        match *self {
            Self::Scores => scores::draw(pen, scene, layer),
            Self::Roc => curves::draw(pen, scene, Kind::Roc, layer),
            Self::Pr => curves::draw(pen, scene, Kind::Pr, layer),
            Self::Trace => by_case::draw(pen, scene, false, layer),
            Self::Pairs => by_case::draw(pen, scene, true, layer),
            Self::Trade => trade::draw(pen, scene, layer),
            _ if layer == Layer::Overlay => {}
            Self::Key(style) => legend::key(pen, (1.0, pen.frame.height / 2.0), style),
            Self::Difference => difference::draw(pen, scene),
            Self::HeldOut => held_out::draw(pen, scene),
            Self::Matrix => classes::draw_folded(pen, scene),
            Self::ClassMatrix(report) => {
                classes::draw_matrix(pen, &scene.analysis.summary.class_reports[report])
            }
            Self::ClassCurves(report) => classes::draw_curves(pen, &scene.analysis.summary, report),
            Self::Splits => lab::draw_splits(pen, scene),
            Self::Accuracies => lab::draw_estimates(pen, scene, false),
            Self::Recalls => lab::draw_estimates(pen, scene, true),
            Self::Learning(marked) => lab::draw_learning(pen, &scene.findings.learning, marked),
        }
    }

    /// On paper, with a key to what the page explains around the chart.
    pub fn draw_figure(&self, pen: &mut Pen, scene: Scene) {
        pen.rectangle(
            Area { left: 0.0, top: 0.0, right: pen.frame.width, bottom: pen.frame.height },
            pen.theme.paper,
        );
        pen.frame.height -= caption::draw(pen, &caption::of(self, pen.frame, scene));
        [Layer::Base, Layer::Overlay].into_iter().for_each(|layer| self.draw(pen, scene, layer));
    }

    /// The FPR at a place, on a chart that can be zoomed; rounded, since a pixel is no more exact.
    pub fn fpr_at(&self, frame: Frame, scene: Scene, x: f64) -> Option<f64> {
        let grid = match self {
            Self::Roc => curves::grid(frame, scene, Kind::Roc),
            Self::Difference => difference::grid(frame, scene),
            _ => return None,
        };
        let unit = 10f64.powf((grid.x_at(x + 4.0) - grid.x_at(x - 4.0)).max(1e-12).log10().floor());
        let rounded = crate::text::numbers::significant((grid.x_at(x) / unit).round() * unit, 10);
        Some(if x <= grid.area.left { scene.view.zoom[0] } else { rounded.min(1.0) })
    }

    /// A drag that is under way stays with the selected model; a new one may take hold of another.
    pub fn hit(&self, frame: Frame, scene: Scene, at: (f64, f64), is_dragging: bool) -> Option<Hit> {
        match self {
            Self::Scores => Some(scores::hit(frame, scene, at.0)),
            Self::Roc => curves::hit(frame, scene, Kind::Roc, at, is_dragging),
            Self::Pr => curves::hit(frame, scene, Kind::Pr, at, is_dragging),
            Self::Trace | Self::Pairs => curves::hit(frame, scene, Kind::Roc, at, true),
            Self::Trade => Some(trade::hit(frame, scene, at.0)),
            _ => None,
        }
    }
}
