//! This neural network has one hidden layer of tanh units. Adam minimises its log loss on the whole training set.

use crate::stats::logistic::{dot, expit};

const LEARNING_RATE: f64 = 0.03;
/// These are Adam's decay rates for the mean and the mean square of the gradient.
const DECAYS: [f64; 2] = [0.9, 0.999];

/// The weights hold each hidden unit's inputs and bias in turn, and then those of the output.
fn forward(weights: &[f64], row: &[f64], hidden: &mut [f64]) -> f64 {
    let (first, last) = weights.split_at(hidden.len() * (row.len() + 1));
    for (unit, own) in hidden.iter_mut().zip(first.chunks(row.len() + 1)) {
        *unit = (dot(own, row) + own[row.len()]).tanh();
    }
    dot(last, hidden) + last[hidden.len()]
}

pub fn log_odds(
    train: &[Vec<f64>],
    is_positive: &[bool],
    units: usize,
    epochs: u32,
    asked: &[Vec<f64>],
) -> Vec<f64> {
    let inputs = train[0].len() + 1;
    // A formula stands in for random starting weights, so that scikit-learn can start from the same ones.
    let start = |at: usize| ((at * at) as f64).sin() / (inputs as f64).sqrt();
    let mut weights = Vec::from_iter((1..=units * inputs + units + 1).map(start));
    let (mut hidden, mut moments) = (vec![0.0; units], vec![[0.0; 2]; weights.len()]);
    for epoch in 1..=epochs as i32 {
        let mut gradient = vec![0.0; weights.len()];
        let (first, last) = gradient.split_at_mut(units * inputs);
        for (row, &is_positive) in train.iter().zip(is_positive) {
            let probability = expit(forward(&weights, row, &mut hidden));
            let error = (probability - f64::from(is_positive)) / train.len() as f64;
            for (unit, own) in first.chunks_mut(inputs).enumerate() {
                let share = error * weights[units * inputs + unit] * (1.0 - hidden[unit].powi(2));
                own.iter_mut().zip(row).for_each(|(slope, value)| *slope += share * value);
                own[inputs - 1] += share;
                last[unit] += error * hidden[unit];
            }
            last[units] += error;
        }
        let rate = LEARNING_RATE * (1.0 - DECAYS[1].powi(epoch)).sqrt() / (1.0 - DECAYS[0].powi(epoch));
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(&mut moments).zip(gradient) {
            *mean += (1.0 - DECAYS[0]) * (slope - *mean);
            *square += (1.0 - DECAYS[1]) * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + 1e-8);
        }
    }
    asked.iter().map(|row| forward(&weights, row, &mut hidden)).collect()
}
