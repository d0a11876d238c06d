//! Picks a threshold by what it should achieve.

use super::sweep::Sweep;

/// Rounding must not decide between two thresholds.
fn equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs())
}

/// The step with the highest Youden's J; among equals, the one that flags fewest rows.
pub fn youden(sweep: &Sweep) -> Option<usize> {
    let (positives, negatives) = sweep.both_classes().ok()?;
    let (mut best, mut best_value) = (0, 0.0);
    for step in 1..=sweep.last() {
        let (tp, fp) = sweep.flagged(step);
        let value = tp * negatives - fp * positives;
        if value > best_value && !equal(value, best_value) {
            (best, best_value) = (step, value);
        }
    }
    Some(best)
}
