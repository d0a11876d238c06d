//! A plane holds labelled points with two features, which are simulated or taken from the user's file.

use std::f64::consts::PI;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::features::{check_features, has_features};
use crate::model::rows::RowEvaluation;
use crate::stats::random::stream;
use crate::stats::{Value, require};

const SIMULATED_POINTS: usize = 200;
/// More points than this hide the boundary, so a larger file is sampled.
pub const MOST_POINTS: usize = 600;

/// A point has its two features, whether it is positive, and whether it is in the test set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlanePoint(pub f64, pub f64, pub bool, pub bool);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Plane {
    pub points: Vec<PlanePoint>,
    pub features: [String; 2],
    /// The axes keep these ranges while points are moved.
    pub ranges: [[f64; 2]; 2],
    /// These name the negative and the positive class.
    pub classes: [String; 2],
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Blobs,
    Moons,
    Ring,
    Xor,
}

impl Plane {
    pub fn simulated(pattern: Pattern, seed: u32) -> Self {
        let mut random = stream(seed, 0);
        let point = |at: usize| {
            let (is_positive, turn) = (at.is_multiple_of(2), random.random::<f64>());
            let sign = if is_positive { 1.0 } else { -1.0 };
            let on_circle = |radius: f64, angle: f64| [radius * libm::cos(angle), radius * libm::sin(angle)];
            let (centre, spread) = match pattern {
                Pattern::Blobs => ([0.8 * sign, 0.6 * sign], 1.0),
                Pattern::Moons => {
                    let [x, y] = on_circle(1.7, PI * turn);
                    ([sign * (x - 0.85), sign * (y - 0.4)], 0.6)
                }
                Pattern::Ring => (on_circle(if is_positive { 0.5 } else { 2.0 }, 2.0 * PI * turn), 0.55),
                Pattern::Xor => (if turn < 0.5 { [1.2, 1.2 * sign] } else { [-1.2, -1.2 * sign] }, 0.8),
            };
            let [x, y] = centre.map(|mean| mean + spread * random.sample::<f64, _>(StandardNormal));
            let [x, y] = [x, y].map(|value| (value.clamp(-3.4, 3.4) * 100.0).round() / 100.0);
            PlanePoint(x, y, is_positive, at % 4 >= 2)
        };
        Self {
            points: (0..SIMULATED_POINTS).map(point).collect(),
            features: ["Feature 1", "Feature 2"].map(Into::into),
            ranges: [[-3.5, 3.5]; 2],
            classes: ["negative", "positive"].map(Into::into),
        }
    }

    /// Takes two of the dataset's columns. Half of each class goes to the test set.
    pub fn of_features(rows: &RowEvaluation, features: [usize; 2], seed: u32) -> Value<Self> {
        let [a, b] = features.map(|at| &rows.dataset.models[at]);
        check_features(rows, &[a, b])?;
        let (mut cases, positives) = rows.cases_by_class(features[0], |case| has_features(&[a, b], case));
        let share = (MOST_POINTS as f64 / cases.len() as f64).min(1.0);
        let (positives, negatives) = cases.split_at_mut(positives);
        let mut points = Vec::new();
        for (class, is_positive) in [(negatives, false), (positives, true)] {
            let wanted = (class.len() as f64 * share) as usize;
            require(wanted >= 2, "a class has too few rows with both features")?;
            let sample =
                class.partial_shuffle(&mut stream(seed, is_positive.into()), wanted).0.iter().enumerate();
            points.extend(sample.map(|(at, &case)| {
                PlanePoint(a.scores[case as usize], b.scores[case as usize], is_positive, at % 2 == 1)
            }));
        }
        let range = |value: fn(&PlanePoint) -> f64| {
            let [low, high] = [f64::min, f64::max].map(|pick| points.iter().map(value).fold(f64::NAN, pick));
            let margin = if high > low { 0.05 * (high - low) } else { low.abs().max(1.0) };
            [low - margin, high + margin]
        };
        let summary = &rows.evaluation.summary;
        Ok(Self {
            ranges: [range(|point| point.0), range(|point| point.1)],
            points,
            features: [a.name.clone(), b.name.clone()],
            classes: [summary.negative_noun.clone(), summary.positive_noun.clone()],
        })
    }
}
