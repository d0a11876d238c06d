//! This is Rosenblatt's perceptron, which smartcore lacks.

use crate::stats::logistic::dot;

/// Returns each asked row's signed distance from the boundary.
pub fn distances(train: &[Vec<f64>], is_positive: &[bool], epochs: u32, asked: &[Vec<f64>]) -> Vec<f64> {
    // The rows may be sorted by class, so steps of the golden ratio mix them.
    let mut order = Vec::from_iter(0..train.len());
    order.sort_by_key(|&row| (row as u32).wrapping_mul(0x9e37_79b9));
    let (mut weights, mut bias) = (vec![0.0; train[0].len()], 0.0);
    for &row in (0..epochs).flat_map(|_| &order) {
        let sign = if is_positive[row] { 1.0 } else { -1.0 };
        if sign * (dot(&weights, &train[row]) + bias) <= 0.0 {
            weights.iter_mut().zip(&train[row]).for_each(|(weight, value)| *weight += sign * value);
            bias += sign;
        }
    }
    let length = dot(&weights, &weights).sqrt().max(1e-12);
    asked.iter().map(|row| (dot(&weights, row) + bias) / length).collect()
}
