use super::tally::Tally;
use super::{NO_POSITIVES, Value, ratio};

/// The sum of each gain in recall times the precision at which it was made.
pub fn average_precision(tally: &Tally) -> Value {
    let [sum] = tally.sums(tally.last(), |before, (tp, fp)| [(tp - before.0) * (tp / (tp + fp))]);
    ratio(sum, tally.totals().0, NO_POSITIVES)
}

/// (recall, precision) at a step from 1 on. The tally must have positives.
pub fn point(tally: &Tally, step: usize) -> (f64, f64) {
    let (tp, fp) = tally.tp_fp(step);
    (tp / tally.totals().0, tp / (tp + fp))
}
