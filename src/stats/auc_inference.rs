//! These methods for one AUC need no variance from the data, so they also work where DeLong's does not.

use super::interval::{Interval, boundary};
use super::tally::Tally;
use super::{Value, require, tails};

/// Tests AUC = 0.5 by the Mann-Whitney test: two-sided, normal, and corrected for ties but not for continuity.
pub fn p_against_chance(tally: &Tally, auc: f64) -> Value {
    let (positives, negatives) = tally.both_classes()?;
    let total = positives + negatives;
    // Each run of t ties adds t(N² − t²), which unlike N³ − Σt³ subtracts no large numbers.
    let term = |tied: f64| tied * (total - tied) * (total + tied);
    let untied = if tally.is_whole() && tally.last() as f64 == total {
        total * term(1.0)
    } else {
        tally.sums(tally.last(), |before, (tp, fp)| [term(tp - before.0 + fp - before.1)])[0]
    };
    let variance = untied / (12.0 * positives * negatives * total * (total - 1.0));
    require(variance > 0.0, "all the scores are equal")?;
    Ok(tails::normal((auc - 0.5) / variance.sqrt()))
}

/// Returns Newcombe's (2006) score interval.
pub fn score_interval(auc: f64, (positives, negatives): (f64, f64), level: f64) -> Interval {
    let (z, mean) = (tails::normal_quantile(level), (positives + negatives) / 2.0);
    let variance = |t: f64| {
        t * (1.0 - t) * (1.0 + (mean - 1.0) * ((1.0 - t) / (2.0 - t) + t / (1.0 + t)))
            / (positives * negatives)
    };
    [0.0, 1.0].map(|end| boundary(auc, end, |t| (t - auc).abs() <= z * variance(t).sqrt()))
}
