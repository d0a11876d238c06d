use super::tally::Tally;
use super::{NO_POSITIVES, Value, ratio};

/// Each negative row counts `negative_weight` times, here and in [`point`].
pub fn average_precision(tally: &Tally, negative_weight: f64) -> Value {
    // The first steps of a resample may be empty.
    let [sum] = tally.sums(tally.last(), |before, (tp, fp)| {
        [(tp - before.0) * (tp / (tp + negative_weight * fp + f64::MIN_POSITIVE))]
    });
    ratio(sum, tally.totals().0, NO_POSITIVES)
}

/// Returns (recall, precision) at a step, which must be at least 1. The tally must have positives.
pub fn point(tally: &Tally, step: usize, negative_weight: f64) -> (f64, f64) {
    let (tp, fp) = tally.tp_fp(step);
    (tp / tally.totals().0, tp / (tp + negative_weight * fp))
}
