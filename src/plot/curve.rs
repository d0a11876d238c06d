//! One model's ROC or PR curve in pixels. Drawing is thinned; the numbers never are.

use super::grid::Grid;
use super::pen::Point;
use crate::stats::sweep::Sweep;
use crate::stats::{NO_POSITIVES, Value, pr, roc};

/// A stretch of curve that stays within this many pixels is drawn as one line.
const TOLERANCE: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Roc,
    Pr,
}

pub struct Curve<'a> {
    kind: Kind,
    sweep: &'a Sweep,
    grid: &'a Grid,
}

impl<'a> Curve<'a> {
    pub fn new(kind: Kind, sweep: &'a Sweep, grid: &'a Grid) -> Value<Self> {
        match kind {
            Kind::Roc => _ = sweep.both_classes()?,
            Kind::Pr if sweep.totals().0 == 0.0 => return Err(NO_POSITIVES),
            Kind::Pr => {}
        }
        Ok(Self { kind, sweep, grid })
    }

    /// Precision is undefined while nothing is flagged.
    pub fn first_step(&self) -> usize {
        usize::from(self.kind == Kind::Pr)
    }

    pub fn at(&self, step: usize) -> Point {
        self.grid.at(if self.kind == Kind::Roc {
            roc::point(self.sweep, step)
        } else {
            pr::point(self.sweep, step)
        })
    }

    /// The steps worth drawing up to `last`.
    pub fn steps(&self, last: usize) -> Vec<usize> {
        roc::thinned(self.first_step(), last, |from, to| self.is_small(from, to))
    }

    fn is_small(&self, from: usize, to: usize) -> bool {
        let (start, end) = (self.at(from), self.at(to));
        let height = match self.kind {
            Kind::Roc => start.1 - end.1,
            // Precision zigzags, but stays between all new rows being negative and all being positive.
            Kind::Pr => {
                let ((tp_from, fp_from), (tp_to, fp_to)) = (self.sweep.tp_fp(from), self.sweep.tp_fp(to));
                (tp_to / (tp_to + fp_from) - tp_from / (tp_from + fp_to)) * self.grid.area.height()
            }
        };
        end.0 - start.0 < TOLERANCE && height < TOLERANCE
    }

    /// Zero has no place on a log axis, and is shown at its left end.
    pub fn is_in_view(&self, step: usize) -> bool {
        let fpr = || roc::point(self.sweep, step).0;
        let is_at_end = || self.grid.x.log && fpr() == 0.0 && self.grid.x.low * self.sweep.totals().1 <= 1.0;
        step >= self.first_step() && (self.kind == Kind::Pr || self.grid.x.holds(fpr()) || is_at_end())
    }

    pub fn outline(&self, last: usize) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        if self.kind == Kind::Roc {
            let corners: Vec<_> =
                self.steps(last).into_iter().map(|step| roc::point(self.sweep, step)).collect();
            self.grid.line(&corners).into_iter().for_each(|point| extend(&mut points, point));
            return points;
        }
        for point in self.steps(last).into_iter().map(|step| self.at(step)) {
            // Each precision holds for the recall that it gained, so PR is a staircase.
            let left = points.last().map_or(self.grid.area.left, |last| last.0);
            extend(&mut points, (left, point.1));
            extend(&mut points, point);
        }
        points
    }
}

/// Adds a point, merging runs that go on in one level or upright direction.
fn extend(points: &mut Vec<Point>, new: Point) {
    if let [.., a, b] = points[..]
        && (a.1 == b.1 && b.1 == new.1 || a.0 == b.0 && b.0 == new.0 && (b.1 - a.1) * (new.1 - b.1) >= 0.0)
    {
        points.pop();
    }
    points.push(new);
}
