//! This module fits an unpenalised logistic regression of a few terms, by Newton's method.

use super::blocks::in_blocks;
use super::{Undefined, Value};

pub const MOST_TERMS: usize = 5;
pub type Vector = [f64; MOST_TERMS];
type Matrix = [Vector; MOST_TERMS];

/// With this tolerance, the covariance and the likelihood are precise too.
pub const PRECISE: f64 = 1e-8;

const NO_FIT: Undefined = Undefined("the scores are constant or separate the classes, so no regression fits");

/// An observation stands for all the cases that share one value of the predictor.
#[derive(Clone, Copy)]
pub struct Observation {
    pub x: f64,
    pub positives: f64,
    pub negatives: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub coefficients: Vector,
    pub covariance: Matrix,
    pub log_likelihood: f64,
}

pub fn logit(probability: f64) -> f64 {
    (probability / (1.0 - probability)).ln()
}

pub fn expit(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[inline]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Fit {
    /// Returns the log odds for these terms, and their standard error.
    pub fn predict(&self, terms: &Vector) -> (f64, f64) {
        (dot(&self.coefficients, terms), dot(terms, &self.covariance.map(|row| dot(&row, terms))).sqrt())
    }
}

/// Inverts the upper left corner of a positive definite matrix, by Gauss-Jordan elimination.
fn inverse(mut matrix: Matrix, size: usize) -> Value<Matrix> {
    let diagonal: Vector = std::array::from_fn(|at| matrix[at][at]);
    for at in 0..size {
        let pivot = Some(matrix[at][at]).filter(|&pivot| pivot > 1e-12 * diagonal[at]).ok_or(NO_FIT)?;
        matrix[at][at] = 1.0;
        let scaled = matrix[at].map(|entry| entry / pivot);
        for row in &mut matrix[..size] {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(scaled).for_each(|(entry, scaled)| *entry -= factor * scaled);
        }
        matrix[at] = scaled;
    }
    Ok(matrix)
}

/// These are the log likelihood and its first two derivatives.
#[derive(Default)]
struct Sums {
    likelihood: f64,
    gradient: Vector,
    information: Matrix,
}

impl Sums {
    #[inline(always)]
    fn plus<const N: usize>(
        mut self,
        data: &[Observation],
        tried: &Vector,
        model: impl Fn(f64) -> (f64, Vector),
    ) -> Self {
        // One logarithm serves many single cases. Each factor is at least a half, so their product cannot underflow.
        for chunk in data.chunks(512) {
            let mut product = 1.0;
            for &Observation { x, positives, negatives } in chunk {
                let (offset, terms) = model(x);
                let (log_odds, cases) = (offset + dot(&tried[..N], &terms), positives + negatives);
                let odds = (-log_odds.abs()).exp();
                let (likelier, unlikely) =
                    (1.0 / (1.0 + odds), if log_odds < 0.0 { positives } else { negatives });
                if cases == 1.0 {
                    product *= likelier
                } else {
                    self.likelihood += cases * likelier.ln()
                }
                self.likelihood -= unlikely * log_odds.abs();
                let residual = (unlikely - cases * odds * likelier) * if log_odds < 0.0 { 1.0 } else { -1.0 };
                for row in 0..N {
                    self.gradient[row] += residual * terms[row];
                    let weight = cases * odds * likelier * likelier * terms[row];
                    (0..N).for_each(|column| self.information[row][column] += weight * terms[column]);
                }
            }
            self.likelihood += product.ln();
        }
        self
    }
}

/// `model` turns a predictor into an offset and `size` terms, which is at most `N`. The search starts from `start`,
/// and ends with a step below the tolerance. The coefficients are then right to about its square.
pub fn fit<const N: usize>(
    data: &[Observation],
    size: usize,
    (start, tolerance): (Vector, f64),
    model: impl Fn(f64) -> (f64, Vector),
) -> Value<Fit> {
    let (mut accepted, mut step, mut best) = (start, [0.0; MOST_TERMS], f64::NEG_INFINITY);
    for _ in 0..100 {
        let tried: Vector = std::array::from_fn(|at| accepted[at] + step[at]);
        let Sums { likelihood, gradient, information } =
            in_blocks(data.len(), Sums::default(), |sums, block| {
                sums.plus::<N>(&data[block], &tried, &model)
            });
        // A full step can overshoot where the start is far from the optimum.
        if likelihood < best - 1e-9 * best.abs() || likelihood.is_nan() {
            step = step.map(|change| change / 2.0);
            continue;
        }
        let covariance = inverse(information, size)?;
        (accepted, best, step) =
            (tried, likelihood, covariance.map(|row| dot(&row, &gradient).clamp(-1e3, 1e3)));
        if (0..size).all(|at| step[at].abs() < tolerance * (1.0 + accepted[at].abs())) {
            return Ok(Fit {
                coefficients: std::array::from_fn(|at| accepted[at] + step[at]),
                covariance,
                log_likelihood: best,
            });
        }
    }
    Err(NO_FIT)
}
