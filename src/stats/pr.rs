use super::sweep::Sweep;
use super::{NO_POSITIVES, Value, ratio};

/// The sum of each gain in recall times the precision at which it was made.
pub fn average_precision(sweep: &Sweep) -> Value {
    let (mut sum, mut found) = (0.0, 0.0);
    for step in 1..=sweep.last() {
        let (tp, fp) = sweep.flagged(step);
        sum += (tp - found) * (tp / (tp + fp));
        found = tp;
    }
    ratio(sum, found, NO_POSITIVES)
}

/// (recall, precision) at a step from 1 on. The sweep must have positives.
pub fn point(sweep: &Sweep, step: usize) -> (f64, f64) {
    let (tp, fp) = sweep.flagged(step);
    (tp / sweep.totals().0, tp / (tp + fp))
}
