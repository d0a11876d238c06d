//! This module plans a study's size from binormal ROC curves with equal spreads.
//! Each variance is that of one positive case, with `ratio` negative cases beside it.

use std::f64::consts::TAU;

use crate::stats::tails::{normal, normal_quantile};

fn probit(share: f64) -> f64 {
    normal_quantile((2.0 * share - 1.0).abs()).copysign(share - 0.5)
}

/// A test has an effect, and a variance under each hypothesis.
pub struct Test {
    effect: f64,
    null_variance: f64,
    variance: f64,
    /// A test that estimates its variance needs about one more case.
    extra: f64,
}

/// This approximation is from Obuchowski, Lieber and Wians (2004), as in pROC's `power.roc.test`.
pub fn auc_variance(auc: f64, ratio: f64) -> f64 {
    let squared = (1.414 * probit(auc)).powi(2);
    0.0099 * (-squared / 2.0).exp() * (5.0 * squared + 8.0 + (squared + 8.0) / ratio)
}

impl Test {
    pub fn against_chance(auc: f64, ratio: f64) -> Self {
        let [null_variance, variance] = [0.5, auc].map(|auc| auc_variance(auc, ratio));
        Self { effect: auc - 0.5, null_variance, variance, extra: 0.0 }
    }

    /// This is DeLong's test of two scores that have this correlation within each class. That test estimates its
    /// variance from the data, so the variance under the alternative stands in both terms.
    pub fn difference([first, second]: [f64; 2], correlation: f64, ratio: f64) -> Self {
        let of_each = placement_covariance([first; 2], 1.0) + placement_covariance([second; 2], 1.0);
        let variance =
            (1.0 + 1.0 / ratio) * (of_each - 2.0 * placement_covariance([first, second], correlation));
        Self { effect: first - second, null_variance: variance, variance, extra: 1.0 }
    }

    /// Returns the positive cases that a two-sided test needs for this power.
    pub fn positives(&self, level: f64, power: f64) -> f64 {
        let reach = normal_quantile(level) * self.null_variance.sqrt() + probit(power) * self.variance.sqrt();
        (reach / self.effect).powi(2) + self.extra
    }

    pub fn power(&self, level: f64, positives: f64) -> f64 {
        let signal = (positives - self.extra).max(0.0).sqrt() * self.effect.abs();
        let margin = signal - normal_quantile(level) * self.null_variance.sqrt();
        let beyond = normal(margin / self.variance.sqrt()) / 2.0;
        if margin > 0.0 { 1.0 - beyond } else { beyond }
    }
}

/// Returns the covariance of one case's placement values under two binormal models. It is the integral of the
/// bivariate normal density over the correlation, here by Simpson's rule.
fn placement_covariance(aucs: [f64; 2], correlation: f64) -> f64 {
    const STEPS: u32 = 200;
    let ([a, b], width) = (aucs.map(probit), correlation / 2.0 / f64::from(STEPS));
    let density = |r: f64| {
        (-(a * a + b * b - 2.0 * r * a * b) / (2.0 * (1.0 - r * r))).exp() / (TAU * (1.0 - r * r).sqrt())
    };
    let weight = |step: u32| if step == 0 || step == STEPS { 1.0 } else { f64::from(2 + 2 * (step % 2)) };
    (0..=STEPS).map(|step| weight(step) * density(width * f64::from(step))).sum::<f64>() * width / 3.0
}
