//! This module plans a study's size from binormal ROC curves with equal spreads, as pROC's `power.roc.test` does.
//! Each variance is that of one positive case, with `ratio` negative cases beside it.

use std::f64::consts::{PI, SQRT_2};

use crate::stats::tails::{normal, normal_quantile};

fn probit(share: f64) -> f64 {
    normal_quantile((2.0 * share - 1.0).abs()).copysign(share - 0.5)
}

/// A test has an effect, and a variance under each hypothesis.
pub struct Test {
    effect: f64,
    null_variance: f64,
    variance: f64,
}

/// This approximation is from Obuchowski, Lieber and Wians (2004).
pub fn auc_variance(auc: f64, ratio: f64) -> f64 {
    let squared = (1.414 * probit(auc)).powi(2);
    0.0099 * (-squared / 2.0).exp() * (5.0 * squared + 8.0 + (squared + 8.0) / ratio)
}

impl Test {
    pub fn against_chance(auc: f64, ratio: f64) -> Self {
        let [null_variance, variance] = [0.5, auc].map(|auc| auc_variance(auc, ratio));
        Self { effect: auc - 0.5, null_variance, variance }
    }

    /// The two scores have this correlation within each class (Obuchowski and McClish 1997).
    pub fn difference([first, second]: [f64; 2], correlation: f64, ratio: f64) -> Self {
        // The AUC changes with the binormal parameters a and b at these two rates.
        let gradient = |auc: f64| {
            let a = SQRT_2 * probit(auc);
            let by_a = (-a * a / 4.0).exp() / (4.0 * PI).sqrt();
            (a, by_a, -a * by_a / 2.0)
        };
        let ((a1, f1, g1), (a2, f2, g2), sizes) = (gradient(first), gradient(second), 1.0 + 1.0 / ratio);
        let variance = |a: f64, f: f64, g: f64| f * f * (sizes + a * a / 2.0) + g * g * sizes / 2.0;
        let [of_first, of_second] = [variance(a1, f1, g1), variance(a2, f2, g2)];
        let of_spreads = f1 * f2 * a1 * a2 + g1 * g2 * sizes + f1 * g2 * a1 + f2 * g1 * a2;
        let shared = f1 * f2 * correlation * sizes + correlation * correlation * of_spreads / 2.0;
        // DeLong's test estimates its variance from the data, so that of the alternative stands in both terms.
        let variance = of_first + of_second - 2.0 * shared;
        Self { effect: first - second, null_variance: variance, variance }
    }

    /// Returns the positive cases that a two-sided test needs for this power.
    pub fn positives(&self, level: f64, power: f64) -> f64 {
        let reach = normal_quantile(level) * self.null_variance.sqrt() + probit(power) * self.variance.sqrt();
        (reach / self.effect).powi(2)
    }

    pub fn power(&self, level: f64, positives: f64) -> f64 {
        let margin =
            positives.sqrt() * self.effect.abs() - normal_quantile(level) * self.null_variance.sqrt();
        let beyond = normal(margin / self.variance.sqrt()) / 2.0;
        if margin > 0.0 { 1.0 - beyond } else { beyond }
    }
}
