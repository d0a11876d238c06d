//! The numbers that one confusion matrix gives.

use serde::{Deserialize, Serialize};

use super::confusion::{Cells, Confusion};
use super::{NO_NEGATIVES, NO_POSITIVES, Undefined, Value, ratio};

const NOTHING_FLAGGED: Undefined = Undefined("nothing is flagged");
const ALL_FLAGGED: Undefined = Undefined("everything is flagged");
const NO_ROWS: Undefined = Undefined("there are no rows");

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Tpr,
    Fpr,
    Precision,
    Accuracy,
    Specificity,
    Npv,
    BalancedAccuracy,
    F1,
    FBeta,
    Mcc,
    Youden,
    LrPositive,
    LrNegative,
    WeightedAccuracy,
    Flagged,
}

/// What the user says matters: the inputs to a metric that are not in the data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Stakes {
    pub beta: f64,
    pub weights: Cells<f64>,
}

impl Default for Stakes {
    fn default() -> Self {
        Self { beta: 2.0, weights: Cells::new(1.0, 1.0, 1.0, 1.0) }
    }
}

impl Metric {
    pub const ALL: [Self; 15] = [
        Self::Tpr,
        Self::Fpr,
        Self::Precision,
        Self::Accuracy,
        Self::Specificity,
        Self::Npv,
        Self::BalancedAccuracy,
        Self::F1,
        Self::FBeta,
        Self::Mcc,
        Self::Youden,
        Self::LrPositive,
        Self::LrNegative,
        Self::WeightedAccuracy,
        Self::Flagged,
    ];

    /// (part, whole) for a metric that is a share of some rows.
    #[inline]
    pub fn fraction(self, c: &Confusion) -> Option<(f64, f64, Undefined)> {
        Some(match self {
            Self::Tpr => (c.tp, c.positives(), NO_POSITIVES),
            Self::Fpr => (c.fp, c.negatives(), NO_NEGATIVES),
            Self::Specificity => (c.tn, c.negatives(), NO_NEGATIVES),
            Self::Precision => (c.tp, c.flagged(), NOTHING_FLAGGED),
            Self::Npv => (c.tn, c.tn + c.fn_, ALL_FLAGGED),
            Self::Accuracy => (c.tp + c.tn, c.total(), NO_ROWS),
            Self::Flagged => (c.flagged(), c.total(), NO_ROWS),
            _ => return None,
        })
    }

    #[inline]
    pub fn of(self, c: &Confusion, stakes: &Stakes) -> Value {
        let share = |metric: Self| {
            let (part, whole, reason) = metric.fraction(c).ok_or(NO_ROWS)?;
            ratio(part, whole, reason)
        };
        match self {
            Self::BalancedAccuracy => Ok((share(Self::Tpr)? + share(Self::Specificity)?) / 2.0),
            Self::Youden => Ok(share(Self::Tpr)? - share(Self::Fpr)?),
            Self::F1 => f_score(c, 1.0),
            Self::FBeta => f_score(c, stakes.beta),
            Self::Mcc => {
                for margin in [Self::Tpr, Self::Fpr, Self::Precision, Self::Npv] {
                    share(margin)?;
                }
                let spread = (c.positives() * c.negatives()).sqrt() * (c.flagged() * (c.tn + c.fn_)).sqrt();
                Ok(((c.tp * c.tn - c.fp * c.fn_) / spread).clamp(-1.0, 1.0))
            }
            Self::LrPositive => {
                ratio(share(Self::Tpr)?, share(Self::Fpr)?, Undefined("there are no false alarms"))
            }
            Self::LrNegative => {
                let missed = ratio(c.fn_, c.positives(), NO_POSITIVES)?;
                ratio(missed, share(Self::Specificity)?, Undefined("no negative row is cleared"))
            }
            Self::WeightedAccuracy => {
                let w = &stakes.weights;
                let right = w.tp * c.tp + w.tn * c.tn;
                ratio(
                    right,
                    right + w.fn_ * c.fn_ + w.fp * c.fp,
                    Undefined("no row is in a cell with weight"),
                )
            }
            _ => share(self),
        }
    }
}

fn f_score(c: &Confusion, beta: f64) -> Value {
    let found = (1.0 + beta * beta) * c.tp;
    ratio(found, found + beta * beta * c.fn_ + c.fp, Undefined("no row is positive or flagged"))
}

/// The accuracy of always guessing the larger class.
pub fn majority_accuracy(c: &Confusion) -> Value {
    ratio(c.positives().max(c.negatives()), c.total(), NO_ROWS)
}
