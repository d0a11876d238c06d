//! A curve is one model's sweep in pixels. Only the drawing is thinned; the numbers never are.

use super::grid::Grid;
use super::pen::{Frame, Point};
use super::scene::Scene;
use crate::metrics::Metric;
use crate::stats::tally::Tally;
use crate::stats::{Value, roc};

/// A stretch of curve that stays within this many pixels is drawn as one line.
const TOLERANCE: f64 = 0.6;

/// A kind of curve plots one rate against another. The defaults are those of the ROC curve.
pub trait CurveKind {
    fn grid(&self, frame: Frame, scene: Scene) -> Grid;

    /// These two metrics place a point, and give it its error bars.
    fn metrics(&self) -> [Metric; 2] {
        [Metric::Fpr, Metric::Tpr]
    }

    /// Returns the first step that has a point, or the reason why there is no curve.
    fn first_step(&self, tally: &Tally) -> Value<usize> {
        tally.both_classes().map(|_| 0)
    }

    /// Returns the values of [`Self::metrics`] at a step, faster than the metrics themselves do.
    fn rates(&self, tally: &Tally, step: usize) -> (f64, f64) {
        roc::point(tally, step)
    }

    /// Maps the two rates to values on the axes.
    fn on_axes(&self, rates: (f64, f64)) -> (f64, f64) {
        rates
    }

    /// Returns how many pixels the curve can span vertically between two steps.
    fn height(&self, curve: &Curve, from: usize, to: usize) -> f64 {
        (curve.at(from).1 - curve.at(to).1).abs()
    }

    /// Joins the points of some steps into a line in pixels.
    fn join(&self, curve: &Curve, steps: &[usize]) -> Vec<Point> {
        curve.grid.line(&Vec::from_iter(steps.iter().map(|&step| curve.on_axes(step))))
    }
}

pub struct Curve<'a> {
    pub kind: &'a dyn CurveKind,
    first_step: usize,
    pub tally: &'a Tally,
    pub grid: &'a Grid,
}

impl<'a> Curve<'a> {
    pub fn new(kind: &'a dyn CurveKind, tally: &'a Tally, grid: &'a Grid) -> Value<Self> {
        Ok(Self { kind, first_step: kind.first_step(tally)?, tally, grid })
    }

    fn on_axes(&self, step: usize) -> (f64, f64) {
        self.kind.on_axes(self.kind.rates(self.tally, step))
    }

    pub fn at(&self, step: usize) -> Point {
        self.grid.at(self.on_axes(step))
    }

    /// Returns the steps up to `last` that are worth drawing.
    pub fn steps(&self, last: usize) -> Vec<usize> {
        roc::thinned(self.first_step, last, |from, to| {
            self.at(to).0 - self.at(from).0 < TOLERANCE && self.kind.height(self, from, to) < TOLERANCE
        })
    }

    /// Zero has no place on a log axis, so it is shown at the left end.
    pub fn is_in_view(&self, step: usize) -> bool {
        let is_at_end =
            |x: f64| self.grid.x.log && x == 0.0 && self.grid.x.low * self.tally.totals().1 <= 1.0;
        let is_shown = |x: f64| self.grid.x.holds(x) || is_at_end(x);
        step >= self.first_step && is_shown(self.on_axes(step).0)
    }

    /// Returns the line up to `last`, with each horizontal or vertical run merged into one segment.
    pub fn outline(&self, last: usize) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        for new in self.kind.join(self, &self.steps(last)) {
            if let [.., a, b] = points[..]
                && (a.1 == b.1 && b.1 == new.1
                    || a.0 == b.0 && b.0 == new.0 && (b.1 - a.1) * (new.1 - b.1) >= 0.0)
            {
                points.pop();
            }
            points.push(new);
        }
        points
    }
}
