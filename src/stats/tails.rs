//! This module computes tail probabilities directly, because `1 - p` would round a tiny one to zero.

use std::f64::consts::{SQRT_2, TAU};

use statrs::function::beta::beta_reg;
use statrs::function::erf::erfc_inv;

/// Returns P(|Z| >= |z|) for a standard normal Z.
pub fn normal(z: f64) -> f64 {
    libm::erfc(z.abs() / SQRT_2)
}

/// Returns the z for which P(|Z| <= z) equals `level`.
pub fn normal_quantile(level: f64) -> f64 {
    SQRT_2 * erfc_inv(1.0 - level)
}

/// Returns P(|T| >= |t|) for Student's t distribution. Infinite degrees of freedom give the normal one.
pub fn student(t: f64, freedom: f64) -> f64 {
    if freedom.is_infinite() {
        return normal(t);
    }
    if freedom < 2000.0 {
        return beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t));
    }
    // The beta function loses precision here, but Hill's normal approximation is accurate enough.
    let a = freedom - 0.5;
    let y = a * (t * t / freedom).ln_1p();
    normal(y.sqrt() * (1.0 + (y + 3.0) / (48.0 * a * a)))
}

pub fn student_quantile(level: f64, freedom: f64) -> f64 {
    if freedom.is_infinite() {
        return normal_quantile(level);
    }
    let (mut low, mut high) = (0.0, 1e7);
    for _ in 0..80 {
        let middle = (low + high) / 2.0;
        if student(middle, freedom) > 1.0 - level { low = middle } else { high = middle }
    }
    high
}

/// Returns P(Binomial(n, p) >= k). The statrs version is inaccurate when n is in the millions, so it serves only for
/// small effective counts, which need not be whole.
pub fn binomial(k: f64, n: f64, p: f64) -> f64 {
    let (mean, variance) = (n * p, n * p * (1.0 - p));
    if k <= 0.0 || k > n || variance == 0.0 {
        return f64::from(k <= mean);
    }
    if k.fract() + n.fract() > 0.0 {
        return if n < 1e4 { beta_reg(k, n - k + 1.0, p) } else { binomial(k.round(), n.round(), p) };
    }
    if k < mean {
        return 1.0 - binomial(n - k + 1.0, n, 1.0 - p);
    }
    if variance > 1e9 {
        let z = (k - 0.5 - mean) / variance.sqrt();
        return libm::erfc(z / SQRT_2) / 2.0;
    }
    let (mut at, mut term, mut sum) = (k, mass(k, n, p), 0.0);
    while term > sum * 1e-17 {
        sum += term;
        term *= (n - at) / (at + 1.0) * p / (1.0 - p);
        at += 1.0;
    }
    sum
}

/// Returns the binomial probability by Loader's saddle-point method, which subtracts no large logarithms.
fn mass(k: f64, n: f64, p: f64) -> f64 {
    if k == n {
        return p.powf(n);
    }
    let deviance = |x: f64, mean: f64| x * ((x - mean) / mean).ln_1p() + (mean - x);
    let exponent = stirling_error(n) - stirling_error(k) - stirling_error(n - k);
    (exponent - deviance(k, n * p) - deviance(n - k, n * (1.0 - p))).exp() * (n / (TAU * k * (n - k))).sqrt()
}

/// Returns ln(n!) minus Stirling's approximation of it.
fn stirling_error(n: f64) -> f64 {
    if n < 40.0 {
        return libm::lgamma(n + 1.0) - (n + 0.5) * n.ln() + n - TAU.ln() / 2.0;
    }
    (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / (1260.0 * n * n)) / (n * n)) / n
}
