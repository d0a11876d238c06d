use super::Value;
use super::sweep::Sweep;

/// The area by trapezoids: the share of correctly ordered pairs, with ties as halves.
pub fn auc(sweep: &Sweep) -> Value {
    let (positives, negatives) = sweep.both_classes()?;
    Ok((pairs_in_order(sweep, sweep.last()) / (positives * negatives)).min(1.0))
}

/// Among the pairs whose negative row is flagged at this step.
pub fn pairs_in_order(sweep: &Sweep, last: usize) -> f64 {
    let (mut twice, mut before) = (0.0, (0.0, 0.0));
    for step in 1..=last {
        let (tp, fp) = sweep.flagged(step);
        twice += (fp - before.1) * (tp + before.0);
        before = (tp, fp);
    }
    twice / 2.0
}

/// (FPR, TPR) at a step. The sweep must have both classes.
pub fn point(sweep: &Sweep, step: usize) -> (f64, f64) {
    let ((tp, fp), (positives, negatives)) = (sweep.flagged(step), sweep.totals());
    (fp / negatives, tp / positives)
}
