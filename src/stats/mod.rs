//! This module does arithmetic on labels and scores. docs/definitions.md defines each number.

pub mod auc_inference;
pub mod auc_variance;
pub mod band;
pub mod blocks;
pub mod bootstrap;
mod bucket;
pub mod classes;
pub mod collector;
pub mod confusion;
pub mod delong;
pub mod fisher;
mod folds;
pub mod interval;
pub mod logistic;
pub mod moments;
pub mod order;
pub mod outcomes;
pub mod packed_counts;
pub mod placements;
pub mod plain_clusters;
pub mod pr;
pub mod probabilities;
pub mod random;
pub mod ranked_rows;
pub mod regions;
pub mod roc;
pub mod sample;
pub mod search;
pub mod split;
pub mod sweep;
pub mod tails;
pub mod tally;
pub mod threads;
mod ties;
pub mod tpr_at_fpr;
pub mod units;

use std::sync::Mutex;

use serde::{Deserialize, Deserializer, Serialize};

/// This is the reason why a number does not exist. It stands where other tools give NaN or 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Undefined(pub &'static str);

impl<'de> Deserialize<'de> for Undefined {
    /// Keeps one copy of each reason for good. That is bounded, because all reasons are literals in this crate.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static KNOWN: Mutex<Vec<&str>> = Mutex::new(Vec::new());
        let (text, mut known) = (String::deserialize(deserializer)?, KNOWN.lock().expect("no holder panics"));
        let reason = known.iter().copied().find(|&reason| reason == text);
        Ok(Self(reason.unwrap_or_else(|| {
            known.push(text.leak());
            known[known.len() - 1]
        })))
    }
}

pub type Value<T = f64> = Result<T, Undefined>;

pub const NO_POSITIVES: Undefined = Undefined("there are no positive rows");
pub const NO_NEGATIVES: Undefined = Undefined("there are no negative rows");

pub fn ratio(part: f64, whole: f64, reason: Undefined) -> Value {
    if whole == 0.0 { Err(reason) } else { Ok(part / whole) }
}

pub fn require(holds: bool, reason: &'static str) -> Value<()> {
    if holds { Ok(()) } else { Err(Undefined(reason)) }
}
