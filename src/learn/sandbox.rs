//! The sandbox simulates two models with normal scores in each class. The negatives are standard normal.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::Deserialize;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::input::build::Dataset;
use crate::stats::random::stream;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sandbox {
    /// The separation is the mean of a model's positive scores, and the spread is their standard deviation.
    pub separation_a: f64,
    pub spread_a: f64,
    pub separation_b: f64,
    pub spread_b: f64,
    pub prevalence: f64,
    pub rows: usize,
    /// Seed 0 gives an ideal sample: it lies on evenly spaced quantiles and has no randomness.
    pub seed: u32,
}

impl Sandbox {
    pub fn dataset(&self) -> Dataset {
        let rows = self.rows.clamp(2, 100_000);
        let positives = ((self.prevalence * rows as f64).round() as usize).clamp(1, rows - 1);
        let scores = |model: u32, separation: f64, spread: f64| {
            let mut scores = self.noise(2 * model, positives);
            scores.iter_mut().for_each(|score| *score = separation + spread * *score);
            scores.extend(self.noise(2 * model + 1, rows - positives));
            scores
        };
        let classes = (0..rows).map(|row| (row < positives).into()).collect();
        let a = scores(0, self.separation_a, self.spread_a);
        let b = scores(1, self.separation_b, self.spread_b);
        Dataset::of_scores(classes, vec![("model A".into(), a), ("model B".into(), b)])
    }

    /// Draws standard normal values. A larger sample extends a smaller one, so a slider changes it smoothly.
    fn noise(&self, index: u32, rows: usize) -> Vec<f64> {
        if self.seed == 0 {
            let quantile = |row: usize| Normal::standard().inverse_cdf((row as f64 + 0.5) / rows as f64);
            return (0..rows).map(quantile).collect();
        }
        stream(self.seed, index).sample_iter(StandardNormal).take(rows).collect()
    }
}
