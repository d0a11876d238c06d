//! This module computes DeLong's variance of an AUC and the tests that compare two AUCs. A row's *placement
//! value* is the fraction of the other class that it is ranked correctly against. In each class these values
//! average to the AUC, and their variances give the variance of the AUC.

use super::auc_variance::{Deviations, Variance};
use super::blocks::in_blocks;
use super::interval::Interval;
use super::placements::Placements;
use super::ranked_rows::RankedRows;
use super::sweep::Sweep;
use super::units::{Observation, Units};
use super::{Undefined, Value, require, roc, tails};

pub const NO_SPREAD: Undefined = Undefined("the rows show no variation to estimate it from");

/// Takes each class's sum of squared deviations of placement values, in units of half a pair.
fn variance_of(
    [of_negatives, of_positives]: [f64; 2],
    (positives, negatives): (f64, f64),
) -> Value<Variance> {
    require(positives.min(negatives) >= 2.0, "a class has fewer than two rows")?;
    let share = |squares: f64, own: f64, other: f64| squares / (4.0 * other * other) / (own * (own - 1.0));
    let value = share(of_positives, positives, negatives) + share(of_negatives, negatives, positives);
    Ok(Variance::of_independent(value, (positives, negatives)))
}

pub fn variance(sweep: &Sweep, auc: Value) -> Value<Variance> {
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

pub fn interval(auc: f64, variance: f64, level: f64) -> Value<Interval> {
    let half = tails::normal_quantile(level) * variance.sqrt();
    if half > 0.0 { Ok([(auc - half).max(0.0), (auc + half).min(1.0)]) } else { Err(NO_SPREAD) }
}

/// Returns whether a 95% interval has less than about 92% coverage. docs/methods.md has the simulation.
pub fn is_too_narrow(auc: f64, (positives, negatives): (f64, f64)) -> bool {
    let fewer = positives.min(negatives);
    fewer < 25.0 || fewer * auc.min(1.0 - auc) < 5.0
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Test {
    pub interval: Interval,
    pub p: f64,
    /// These are the standard error of the difference, and its degrees of freedom.
    pub error: f64,
    pub freedom: f64,
}

/// Runs DeLong's paired test. `sweeps` must come from the two models of `ranked`, on the same rows.
/// With `units`, the variance is a robust one.
pub fn paired(ranked: &RankedRows, sweeps: [&Sweep; 2], units: Option<Units>, level: f64) -> Value<Test> {
    let (lead, variance) = paired_variance(ranked, sweeps, units)?;
    paired_test(lead, variance, sweeps[0].totals(), level)
}

/// Returns the first model's lead, as [`paired_test`] takes it, and the variance of the difference of the AUCs.
pub fn paired_variance(
    ranked: &RankedRows,
    sweeps: [&Sweep; 2],
    units: Option<Units>,
) -> Value<(f64, Variance)> {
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
    let row = |row: usize| (row < split, ranked.weight(row), gaps[row]);
    if let Some(units) = units {
        return Ok((a - b, robust_variance(units, a - b, totals, gaps.len(), row)?));
    }
    let mut squares = [0.0; 2];
    for (is_positive, count, gap) in (0..gaps.len()).map(row) {
        squares[usize::from(is_positive)] += count * (gap - means[usize::from(is_positive)]).powi(2);
    }
    Ok((a - b, variance_of(squares, totals)?))
}

/// `row` gives a row's class, its weight, and twice the difference in its correctly ranked pairs.
fn robust_variance(
    units: Units,
    lead: f64,
    (positives, negatives): (f64, f64),
    rows: usize,
    row: impl Fn(usize) -> (bool, f64, f64),
) -> Value<Variance> {
    let (mut totals, mean) = (units.totals(), lead / (2.0 * positives * negatives));
    let scales = [0.5 / positives, 0.5 / negatives];
    let deviations = in_blocks(rows, Deviations::default(), |mut deviations, block| {
        for at in block {
            let (is_positive, weight, gap) = row(at);
            let Observation { cluster, weights } = units.observation(at, is_positive, weight);
            totals.add(cluster, deviations.add(weights, gap * scales[usize::from(is_positive)] - mean));
        }
        deviations
    });
    deviations.variance(units, totals.products())
}

/// Gives the same result as [`paired`], if both models use the same rows and these have no weights.
pub fn paired_quickly(
    [a, b]: [&Placements; 2],
    units: Option<Units>,
    totals: (f64, f64),
    level: f64,
) -> Option<Value<Test>> {
    let lead = a.total - b.total;
    let squares = a.squares(b, [lead / totals.1, lead / totals.0])?;
    let variance = match units {
        Some(units) => robust_variance(units, lead, totals, a.rows(), |row| a.gap(b, row)),
        None => variance_of(squares, totals),
    };
    Some(variance.and_then(|variance| paired_test(lead, variance, totals, level)))
}

impl Test {
    pub fn new(difference: f64, error: f64, freedom: f64, level: f64) -> Value<Self> {
        if error == 0.0 {
            // Without any difference between two models, there is no variation either.
            return if difference == 0.0 {
                Ok(Self { interval: [0.0; 2], p: 1.0, error, freedom })
            } else {
                Err(NO_SPREAD)
            };
        }
        let half = tails::student_quantile(level, freedom) * error;
        // Very few degrees of freedom would reach far beyond what two AUCs can differ by.
        let most = if freedom < 5.0 { 1.0 } else { f64::INFINITY };
        Ok(Self {
            interval: [(difference - half).max(-most), (difference + half).min(most)],
            p: tails::student(difference / error, freedom),
            error,
            freedom,
        })
    }
}

/// The lead is twice the difference in the number of correctly ranked pairs.
fn paired_test(lead: f64, variance: Variance, totals: (f64, f64), level: f64) -> Value<Test> {
    Test::new(lead / (2.0 * totals.0 * totals.1), variance.value.sqrt(), variance.freedom(), level)
}

/// Runs DeLong's unpaired test with Welch's degrees of freedom, as pROC does.
pub fn unpaired(aucs: [Value; 2], variances: [Value<Variance>; 2], level: f64) -> Value<Test> {
    let (difference, variances) = (aucs[0]? - aucs[1]?, [variances[0]?, variances[1]?]);
    let sum = variances[0].value + variances[1].value;
    require(sum > 0.0, NO_SPREAD.0)?;
    let part = |own: Variance| (own.value / sum).powi(2) / own.freedom().min(own.cases.0 + own.cases.1 - 1.0);
    Test::new(difference, sum.sqrt(), 1.0 / (part(variances[0]) + part(variances[1])), level)
}
