//! A branch-and-bound search finds the best steps of a sweep, so that a goal is live at ten million rows.

use super::tally::Tally;

/// The shape of a function of (TP, FP) decides how much of the sweep the search can skip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A ratio of linear terms is highest at a corner of the box that the ends of a range of steps span.
    LinearRatio,
    /// Nothing is known of the function, so the search visits every step.
    Any,
}

pub struct Search<'a, F> {
    tally: &'a Tally,
    shape: Shape,
    /// The function takes (TP, FP), and returns `None` where it is undefined.
    value: F,
}

impl<'a, F: Fn(f64, f64) -> Option<f64>> Search<'a, F> {
    pub fn new(tally: &'a Tally, shape: Shape, value: F) -> Self {
        Self { tally, shape, value }
    }

    fn ceiling(&self, from: usize, to: usize) -> f64 {
        let (start, end) = (self.tally.tp_fp(from), self.tally.tp_fp(to));
        if from == to {
            return (self.value)(start.0, start.1).unwrap_or(f64::NEG_INFINITY);
        }
        if self.shape == Shape::Any {
            return f64::INFINITY;
        }
        let corners = [start, end, (start.0, end.1), (end.0, start.1)];
        let values = corners.map(|(tp, fp)| (self.value)(tp, fp).unwrap_or(f64::INFINITY));
        values.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    /// Returns the highest value, with one step that has it.
    pub fn highest_above(&self, mut floor: f64) -> Option<(f64, usize)> {
        let range = |from: usize, to: usize| (self.ceiling(from, to), from, to);
        let (mut best, mut ranges) = (None, vec![range(0, self.tally.last())]);
        while let Some((ceiling, from, to)) = ranges.pop() {
            if ceiling <= floor {
            } else if from == to {
                (floor, best) = (ceiling, Some((ceiling, from)));
            } else {
                let (left, right) = (range(from, from.midpoint(to)), range(from.midpoint(to) + 1, to));
                ranges.extend(if left.0 >= right.0 { [right, left] } else { [left, right] });
            }
        }
        best
    }

    /// Returns the first and the last step whose value is at least `floor`.
    pub fn reaching(&self, floor: f64) -> Option<[usize; 2]> {
        Some([self.outermost(floor, false)?, self.outermost(floor, true)?])
    }

    fn outermost(&self, floor: f64, from_end: bool) -> Option<usize> {
        let mut ranges = vec![(0, self.tally.last())];
        while let Some((from, to)) = ranges.pop() {
            if self.ceiling(from, to) < floor {
                continue;
            }
            if from == to {
                return Some(from);
            }
            let (left, right) = ((from, from.midpoint(to)), (from.midpoint(to) + 1, to));
            ranges.extend(if from_end { [left, right] } else { [right, left] });
        }
        None
    }
}
