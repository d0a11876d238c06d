use super::sweep::Sweep;
use super::{NO_POSITIVES, Value, ratio};

/// The sum of each gain in recall times the precision at which it was made.
pub fn average_precision(sweep: &Sweep) -> Value {
    let [sum] = sweep.sums(sweep.last(), |before, (tp, fp)| [(tp - before.0) * (tp / (tp + fp))]);
    ratio(sum, sweep.totals().0, NO_POSITIVES)
}

/// (recall, precision) at a step from 1 on. The sweep must have positives.
pub fn point(sweep: &Sweep, step: usize) -> (f64, f64) {
    let (tp, fp) = sweep.flagged(step);
    (tp / sweep.totals().0, tp / (tp + fp))
}
