//! This module holds one model's scores before they are matched with labels.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::label::subjects;
use super::per_class::PerClass;
use crate::input::names::Name;

#[derive(Clone)]
pub struct Output {
    pub name: String,
    /// The key stays the same when the positive class changes, but the name may change.
    pub key: String,
    pub column: usize,
    pub scores: Rc<Vec<f64>>,
    /// The scores are for the positive class, unless their name says that they are for the other.
    pub lower: bool,
    pub kind: Kind,
    pub per_class: Option<PerClass>,
}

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
        let sample = Vec::from_iter(scores.iter().step_by(scores.len() / 5000 + 1).filter(|it| !it.is_nan()));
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
