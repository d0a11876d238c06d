//! Finds the best steps of a sweep without visiting them all, so that a goal is live at ten million rows.
//!
//! Every value that is searched is a ratio of linear terms in TP and FP. Over a range of steps it can
//! therefore be no higher than at the corners of the box that the range's ends span.

use super::sweep::Sweep;

pub struct Search<'a, F> {
    sweep: &'a Sweep,
    /// Of (TP, FP); none where it is undefined.
    value: F,
}

impl<'a, F: Fn(f64, f64) -> Option<f64>> Search<'a, F> {
    pub fn new(sweep: &'a Sweep, value: F) -> Self {
        Self { sweep, value }
    }

    fn ceiling(&self, from: usize, to: usize) -> f64 {
        let (start, end) = (self.sweep.tp_fp(from), self.sweep.tp_fp(to));
        if from == to {
            return (self.value)(start.0, start.1).unwrap_or(f64::NEG_INFINITY);
        }
        let corners = [start, end, (start.0, end.1), (end.0, start.1)];
        corners
            .map(|(tp, fp)| (self.value)(tp, fp).unwrap_or(f64::INFINITY))
            .into_iter()
            .fold(f64::NEG_INFINITY, f64::max)
    }

    /// The highest value, with one step that has it.
    pub fn highest_above(&self, mut floor: f64) -> Option<(f64, usize)> {
        let range = |from: usize, to: usize| (self.ceiling(from, to), from, to);
        let (mut best, mut ranges) = (None, vec![range(0, self.sweep.last())]);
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

    /// The first and the last step whose value is at least `floor`.
    pub fn reaching(&self, floor: f64) -> Option<[usize; 2]> {
        Some([self.outermost(floor, false)?, self.outermost(floor, true)?])
    }

    fn outermost(&self, floor: f64, from_end: bool) -> Option<usize> {
        let mut ranges = vec![(0, self.sweep.last())];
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
