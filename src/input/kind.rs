//! A kind says how plainly a column is a model's output, and so which models are shown first.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// Up to this many models are all drawn at first.
pub const FEW_MODELS: usize = 6;
const VISIBLE_OF_MANY: usize = 4;

/// A later kind is shown before an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Kind {
    CopyOfLabel,
    /// This is an age, a sex, or any answer with two values.
    Covariate,
    #[default]
    Feature,
    PredictedClass,
    /// The values lie from 0 to 1, and reach beyond a half.
    Probability,
    NamedOutput,
    NamedProbability,
}

/// These facts about a model decide where it is shown.
pub struct Standing {
    pub kind: Kind,
    pub auc: Option<f64>,
    /// This p-value against an AUC of 0.5 ignores clusters and the design of weights. It only orders the models.
    pub p: Option<f64>,
}

/// Returns the models to show at first, with the lead in front. Outputs go before features, and then files keep their
/// order, unless the models are so many that only those with the highest AUC can be shown.
pub fn shown_first(mut among: Vec<usize>, models: &[Standing]) -> Vec<usize> {
    let best = among.iter().map(|&model| models[model].kind).max().unwrap_or(Kind::Feature);
    // Beside two or three columns whose names say nothing, any of them may be a model's output.
    let is_plain = best >= Kind::NamedOutput || best >= Kind::PredictedClass && among.len() > 3;
    let least = if is_plain { Kind::PredictedClass } else { best.min(Kind::Feature) };
    among.retain(|&model| models[model].kind >= least);
    let are_many = among.len() > FEW_MODELS;
    // Among unnamed columns, one that is mere noise does not lead beside one that clearly tells the classes apart.
    let has_signal =
        best < Kind::NamedOutput && among.iter().any(|&model| models[model].p.is_some_and(|p| p < 0.001));
    among.sort_by_key(|&model| {
        let Standing { kind, auc, p } = models[model];
        let is_noise = has_signal && p.is_some_and(|p| p > 0.05);
        (is_noise, Reverse((kind, auc.filter(|_| are_many).map(f64::to_bits))))
    });
    among.truncate(if are_many { VISIBLE_OF_MANY } else { FEW_MODELS });
    among
}
