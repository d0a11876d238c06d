//! This module computes confidence intervals, tests and summaries that do not need sorted scores.

use super::logistic::{expit, logit};
use super::{Undefined, Value, tails};

pub type Interval = [f64; 2];

/// The method gives the intervals of proportions.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum IntervalMethod {
    #[default]
    Wilson,
    Exact,
}

pub const WEIGHTED: Undefined =
    Undefined("the rows have weights, and the method assumes that each is one case");

pub const CLUSTERED: Undefined =
    Undefined("the rows form clusters, and the method assumes that they are independent");

pub fn wilson(part: f64, whole: f64, level: f64) -> Interval {
    let z = tails::normal_quantile(level);
    let half = z * (part * (whole - part) / whole + z * z / 4.0).sqrt();
    let [low, high] = [-half, half].map(|half| (part + z * z / 2.0 + half) / (whole + z * z));
    [if part == 0.0 { 0.0 } else { low }, if part == whole { 1.0 } else { high }]
}

/// Halves the range between a value that passes and one that does not, until the two meet.
pub fn boundary(mut inside: f64, mut outside: f64, passes: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..80 {
        let middle = (inside + outside) / 2.0;
        if (inside - outside).abs() <= 1e-13 * middle.abs() {
            break;
        }
        if passes(middle) { inside = middle } else { outside = middle }
    }
    inside
}

/// Returns Clopper and Pearson's exact interval.
pub fn exact(part: f64, whole: f64, level: f64) -> Interval {
    let (share, tail) = (part / whole, (1.0 - level) / 2.0);
    let low = boundary(share, 0.0, |p| tails::binomial(part, whole, p) >= tail);
    [low, boundary(share, 1.0, |p| tails::binomial(whole - part, whole, 1.0 - p) >= tail)]
}

/// Returns a ratio's interval from the variance of its logarithm, which an empty cell makes infinite.
pub fn log_interval(ratio: f64, variance: f64, level: f64) -> Option<Interval> {
    let reach = tails::normal_quantile(level) * variance.max(0.0).sqrt();
    variance.is_finite().then(|| [-reach, reach].map(|reach| ratio * reach.exp()))
}

/// Returns an interval that is symmetric on the logit scale. `reach` is its half-width on the plain one.
pub fn logit_interval(share: f64, reach: f64) -> Option<Interval> {
    let reach = reach / (share * (1.0 - share));
    (reach > 0.0 && reach.is_finite()).then(|| [-reach, reach].map(|reach| expit(logit(share) + reach)))
}

/// Returns McNemar's exact two-sided p-value, from the counts of cases that only one model gets right.
pub fn mcnemar(only_a: f64, only_b: f64) -> f64 {
    (2.0 * tails::binomial(only_a.max(only_b), only_a + only_b, 0.5)).min(1.0)
}

/// Returns Newcombe's (1998, method 10) interval for the difference between two paired proportions.
/// The cases are counted by whether both, only the first, only the second or neither has the outcome.
pub fn paired_difference([both, first, second, neither]: [f64; 4], level: f64) -> Interval {
    let (whole, parts) = (both + first + second + neither, [both + first, both + second]);
    let margins = parts.map(|part| part * (whole - part));
    let association = both * neither - first * second;
    let corrected = if association > 0.0 { (association - whole / 2.0).max(0.0) } else { association };
    let phi = if margins.contains(&0.0) { 0.0 } else { corrected / (margins[0] * margins[1]).sqrt() };
    let [a, b] = parts.map(|part| (part / whole, wilson(part, whole, level)));
    hybrid_difference(a, b, phi)
}

/// Returns Newcombe's (1998, method 10) interval for the difference of two estimates with this correlation, each of
/// which comes with its own interval.
pub fn hybrid_difference(
    (a, of_a): (f64, Interval),
    (b, of_b): (f64, Interval),
    correlation: f64,
) -> Interval {
    let reach = |a: f64, b: f64| (a * a - 2.0 * correlation * a * b + b * b).max(0.0).sqrt();
    [a - b - reach(a - of_a[0], of_b[1] - b), a - b + reach(of_a[1] - a, b - of_b[0])]
}

/// Applies Holm's correction. Tests without a p-value are not counted.
pub fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut rising = Vec::from_iter(p_values.iter().enumerate().filter_map(|(at, &p)| Some((p?, at))));
    rising.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut adjusted, mut highest) = (vec![None; p_values.len()], 0f64);
    for (place, &(p, at)) in rising.iter().enumerate() {
        highest = highest.max(p * (rising.len() - place) as f64).min(1.0);
        adjusted[at] = Some(highest);
    }
    adjusted
}

/// A spread holds the sorted values of many replicates. Replicates without a value (NaN) are left out.
pub struct Spread(Vec<f64>);

const NO_VALUES: Undefined = Undefined("no split gave a value");

impl Spread {
    pub fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }

    pub fn values(&self) -> &[f64] {
        &self.0
    }

    pub fn mean(&self) -> Value {
        super::ratio(self.0.iter().sum(), self.0.len() as f64, NO_VALUES)
    }

    /// Returns the sample standard deviation.
    pub fn deviation(&self) -> Value {
        let mean = self.mean()?;
        let squares = self.0.iter().map(|value| (value - mean).powi(2)).sum();
        Ok(super::ratio(squares, self.0.len() as f64 - 1.0, Undefined("there is only one value"))?.sqrt())
    }

    /// Returns one of the values and never interpolates, so that it also works for thresholds.
    pub fn quantile(&self, share: f64) -> Value {
        let place = (share * self.0.len() as f64 - 1e-9).ceil().max(1.0) as usize;
        self.0.get(place - 1).copied().ok_or(NO_VALUES)
    }

    pub fn middle(&self, level: f64) -> Value<Interval> {
        Ok([self.quantile((1.0 - level) / 2.0)?, self.quantile((1.0 + level) / 2.0)?])
    }
}
