use super::tally::Tally;
use super::{NO_POSITIVES, Value, ratio};

pub fn average_precision(tally: &Tally) -> Value {
    let [sum] = tally.sums(tally.last(), |before, (tp, fp)| [(tp - before.0) * (tp / (tp + fp))]);
    ratio(sum, tally.totals().0, NO_POSITIVES)
}

/// Returns (recall, precision) at a step, which must be at least 1. The tally must have positives.
pub fn point(tally: &Tally, step: usize) -> (f64, f64) {
    let (tp, fp) = tally.tp_fp(step);
    (tp / tally.totals().0, tp / (tp + fp))
}
