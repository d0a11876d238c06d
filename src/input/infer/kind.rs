//! This module judges how plainly a column is a model's output.

use serde::{Deserialize, Serialize};

use super::class_names::subjects;
use crate::input::names::Name;

/// The kind says how plainly a column is a model's output. A later kind has a better claim to be shown first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Kind {
    CopyOfLabel,
    /// This is an age, a sex, or any answer with two values.
    Covariate,
    Feature,
    PredictedClass,
    /// The values lie from 0 to 1, and reach beyond a half.
    Probability,
    NamedOutput,
}

impl Kind {
    pub fn of(column: &str, scores: &[f64]) -> Self {
        let name = Name::of(column);
        let sample =
            Vec::from_iter(scores.chunks(scores.len() / 5000 + 1).map(|it| &it[0]).filter(|it| !it.is_nan()));
        let other = sample.iter().find(|&it| *it != sample[0]);
        if name.is_score()
            || name.is_prediction()
            || name.has_word("p model")
            || subjects(column).next().is_some()
        {
            Self::NamedOutput
        } else if name.is_covariate()
            || sample.iter().all(|it| it.fract() == 0.0 && (*it == sample[0] || Some(it) == other))
        {
            Self::Covariate
        } else if sample.iter().all(|it| (0.0..=1.0).contains(*it)) && sample.iter().any(|it| **it > 0.5) {
            Self::Probability
        } else {
            Self::Feature
        }
    }
}
