//! The TPR at a fixed FPR is uncertain twice over: the negatives give the threshold, and the positives the rate there.

use super::confusion::Confusion;
use super::interval::{Interval, boundary, wilson};
use super::moments::Moments;
use super::tally::Tally;
use super::{roc, tails};

/// Returns the last step whose FPR is at most this one.
fn last_step_within(tally: &Tally, fpr: f64) -> usize {
    tally.first_step(|step| roc::point(tally, step).0 > fpr * (1.0 + 1e-12)) - 1
}

/// Joins Wilson's interval with the TPRs at the binomial limits of the negatives' order statistic, in quadrature.
pub fn interval(tally: &Tally, moments: Option<&Moments>, fpr: f64, level: f64) -> Option<Interval> {
    let (positives, negatives) = tally.both_classes().ok()?;
    let step = last_step_within(tally, fpr);
    let design_effect = |fraction: fn(&Confusion) -> (f64, f64)| {
        let (rate, whole) =
            (|c: &Confusion| Some(fraction(c).0 / fraction(c).1), |c: &Confusion| Some(fraction(c).1));
        moments.map_or(Some(1.0), |moments| moments.design_effect(tally, step, level, rate, whole))
    };
    let positives = positives / design_effect(|c| (c.tp, c.positives()))?;
    let negatives = (negatives / design_effect(|c| (c.fp, c.negatives()))?).round().max(1.0);
    // So few and so many negatives may lie beyond the population's threshold.
    let (tail, middle) = ((1.0 - level) / 2.0, (fpr * negatives).floor());
    let at_least = |count: f64| tails::binomial(count.floor(), negatives, fpr);
    let fewest = boundary(0.0, middle + 2.0, |count| 1.0 - at_least(count) <= tail).floor();
    let most = boundary(middle, negatives + 1.0, |count| at_least(count) > tail).floor();
    let strict = tally.first_step(|step| roc::point(tally, step).0 >= fewest / negatives * (1.0 - 1e-12));
    let [tpr, strict, lenient] =
        [step, strict.min(step), last_step_within(tally, most / negatives).max(step)]
            .map(|step| roc::point(tally, step).1);
    let [low, high] = wilson(tpr * positives, positives, level);
    Some([
        (tpr - (tpr - low).hypot(tpr - strict)).max(0.0),
        (tpr + (high - tpr).hypot(lenient - tpr)).min(1.0),
    ])
}
