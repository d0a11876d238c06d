//! This module computes DeLong's variance of an AUC and the tests that compare two AUCs. A row's *placement
//! value* is the fraction of the other class that it is ranked correctly against. In each class these values
//! average to the AUC, and their variances give the variance of the AUC.

use super::clusters::{self, Member};
use super::interval::Interval;
use super::placements::Placements;
use super::ranked_rows::RankedRows;
use super::sweep::Sweep;
use super::{Undefined, Value, require, roc, tails};

const NO_SPREAD: Undefined = Undefined("the rows show no variation to estimate it from");

/// Takes each class's sum of squared deviations of placement values, in units of half a pair.
fn variance_of([of_negatives, of_positives]: [f64; 2], (positives, negatives): (f64, f64)) -> Value {
    require(positives.min(negatives) >= 2.0, "a class has fewer than two rows")?;
    let share = |squares: f64, own: f64, other: f64| squares / (4.0 * other * other) / (own * (own - 1.0));
    Ok(share(of_positives, positives, negatives) + share(of_negatives, negatives, positives))
}

pub fn variance(sweep: &Sweep, auc: Value) -> Value {
    let (positives, negatives) = sweep.both_classes()?;
    let doubled = (2.0 * auc? * positives * negatives).round();
    let (of_positive, of_negative) = (doubled / positives, doubled / negatives);
    let squares = sweep.sums(sweep.last(), |before, (tp, fp)| {
        let in_negatives = (fp - before.1) * (before.0 + tp - of_negative).powi(2);
        let in_positives = (tp - before.0) * (2.0 * negatives - before.1 - fp - of_positive).powi(2);
        [in_negatives, in_positives]
    });
    variance_of(squares, (positives, negatives))
}

/// Returns the placement value of a case whose score is that of a step.
pub fn placement(sweep: &Sweep, step: usize, is_positive: bool) -> f64 {
    let (before, after, (positives, negatives)) = (sweep.tp_fp(step - 1), sweep.tp_fp(step), sweep.totals());
    if is_positive {
        1.0 - before.1.midpoint(after.1) / negatives
    } else {
        before.0.midpoint(after.0) / positives
    }
}

pub fn interval(auc: f64, variance: f64, level: f64) -> Value<Interval> {
    let half = tails::normal_quantile(level) * variance.sqrt();
    if half > 0.0 { Ok([(auc - half).max(0.0), (auc + half).min(1.0)]) } else { Err(NO_SPREAD) }
}

/// Returns whether a 95% interval has less than about 92% coverage. docs/methods.md has the simulation.
pub fn is_too_narrow(auc: f64, (positives, negatives): (f64, f64)) -> bool {
    let fewer = positives.min(negatives);
    fewer < 25.0 || fewer * auc.min(1.0 - auc) < 5.0
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub interval: Interval,
    pub p: f64,
}

/// Runs DeLong's paired test. `sweeps` must come from the two models of `ranked`, on the same rows.
/// With `clusters`, which gives each row's cluster, the variance is Obuchowski's.
pub fn paired(ranked: &RankedRows, sweeps: [&Sweep; 2], clusters: Option<&[u32]>, level: f64) -> Value<Test> {
    let totals = sweeps[0].both_classes()?;
    let [a, b] = sweeps.map(|sweep| 2.0 * roc::pairs_in_order(sweep, sweep.last()));
    let means = [(a - b) / totals.1, (a - b) / totals.0];
    let (split, mut gaps) = (ranked.population.positive_rows, vec![0.0; ranked.population.rows]);
    let mut pairs = Vec::with_capacity(sweeps[0].last());
    for (model, sign) in [(0, 1.0), (1, -1.0)] {
        let slots = ranked.models[model].dense_slots();
        for (is_positive, rows) in [(true, 0..split), (false, split..gaps.len())] {
            // Each step's count of correctly ranked pairs is doubled, so that ties give exact integers.
            let mut before = (0.0, 0.0);
            pairs.clear();
            sweeps[model].tallies().for_each(|(tp, fp)| {
                pairs.push(if is_positive { 2.0 * totals.1 - before.1 - fp } else { before.0 + tp });
                before = (tp, fp);
            });
            for (gap, &slot) in gaps[rows.clone()].iter_mut().zip(&slots[rows]) {
                *gap += sign * pairs[slot as usize / 2 - 1];
            }
        }
    }
    let mut squares = [0.0; 2];
    for (row, gap) in gaps.iter().enumerate() {
        let class = usize::from(row < split);
        squares[class] += ranked.count(row) * (gap - means[class]).powi(2);
    }
    let clustered = |clusters: &[u32]| {
        clusters::auc_variance(clusters.iter().enumerate().map(|(row, &cluster)| {
            let (is_positive, count) = (row < split, ranked.count(row));
            let others = if is_positive { totals.1 } else { totals.0 };
            let deviation = (gaps[row] - means[usize::from(is_positive)]) / (2.0 * others);
            (Member { cluster, is_positive, count }, deviation)
        }))
    };
    paired_test(a - b, clusters.map_or_else(|| variance_of(squares, totals), clustered)?, totals, level)
}

/// Gives the same result as [`paired`], if both models use the same rows.
pub fn paired_quickly([a, b]: [&Placements; 2], totals: (f64, f64), level: f64) -> Option<Value<Test>> {
    let lead = a.total - b.total;
    let squares = a.squares(b, [lead / totals.1, lead / totals.0])?;
    Some(variance_of(squares, totals).and_then(|variance| paired_test(lead, variance, totals, level)))
}

/// The lead is twice the difference in the number of correctly ranked pairs.
fn paired_test(lead: f64, variance: f64, totals: (f64, f64), level: f64) -> Value<Test> {
    let (difference, error) = (lead / (2.0 * totals.0 * totals.1), variance.sqrt());
    if error == 0.0 {
        // Equal placement values in every row mean that both models rank every pair the same way.
        return if lead == 0.0 { Ok(Test { interval: [0.0; 2], p: 1.0 }) } else { Err(NO_SPREAD) };
    }
    let half = tails::normal_quantile(level) * error;
    Ok(Test { interval: [difference - half, difference + half], p: tails::normal(difference / error) })
}

/// Runs DeLong's unpaired test with Welch's degrees of freedom, as pROC does.
pub fn unpaired([a, b]: [&Sweep; 2], variances: [Value; 2], level: f64) -> Value<Test> {
    let aucs = [a, b].map(|sweep| roc::auc(sweep));
    let (difference, variances) = (aucs[0]? - aucs[1]?, [variances[0]?, variances[1]?]);
    let sum = variances[0] + variances[1];
    if sum == 0.0 {
        return Err(NO_SPREAD);
    }
    let part = |variance: f64, sweep: &Sweep| (variance / sum).powi(2) / (sweep.confusion(0).total() - 1.0);
    let freedom = 1.0 / (part(variances[0], a) + part(variances[1], b));
    let half = tails::student_quantile(level, freedom) * sum.sqrt();
    let p = tails::student(difference / sum.sqrt(), freedom);
    Ok(Test { interval: [difference - half, difference + half], p })
}
