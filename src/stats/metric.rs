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
    Cost,
}

/// What the user says matters: the inputs to a metric that are not in the data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct MetricParams {
    pub beta: f64,
    pub weights: Cells<f64>,
    /// Negative for a gain.
    pub costs: Cells<f64>,
    /// The share of positives where the model will be used, if not that of these rows.
    pub prevalence: Option<f64>,
}

impl Default for MetricParams {
    fn default() -> Self {
        Self {
            beta: 2.0,
            weights: Cells::new(1.0, 1.0, 1.0, 1.0),
            costs: Cells::new(0.0, 1.0, 1.0, 0.0),
            prevalence: None,
        }
    }
}

impl MetricParams {
    /// As many rows, with the classes in the assumed proportion.
    #[inline]
    pub fn reweighted(&self, c: &Confusion) -> Value<Confusion> {
        let Some(prevalence) = self.prevalence else { return Ok(*c) };
        let positive = ratio(prevalence * c.total(), c.positives(), NO_POSITIVES)?;
        let negative = ratio((1.0 - prevalence) * c.total(), c.negatives(), NO_NEGATIVES)?;
        Ok(Confusion::new(c.tp * positive, c.fn_ * positive, c.fp * negative, c.tn * negative))
    }
}

impl Metric {
    pub const ALL: [Self; 16] = [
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
        Self::Cost,
    ];

    /// (part, whole) for a metric that is a share of some rows.
    #[inline]
    pub fn fraction(self, c: &Confusion) -> Option<(f64, f64, Undefined)> {
        Some(match self {
            Self::Tpr => (c.tp, c.positives(), NO_POSITIVES),
            Self::Fpr => (c.fp, c.negatives(), NO_NEGATIVES),
            Self::Specificity => (c.tn, c.negatives(), NO_NEGATIVES),
            Self::Precision => (c.tp, c.predicted_positives(), NOTHING_FLAGGED),
            Self::Npv => (c.tn, c.tn + c.fn_, ALL_FLAGGED),
            Self::Accuracy => (c.tp + c.tn, c.total(), NO_ROWS),
            Self::Flagged => (c.predicted_positives(), c.total(), NO_ROWS),
            _ => return None,
        })
    }

    /// Whether it changes with the proportion of the classes.
    pub fn follows_prevalence(self) -> bool {
        use Metric::*;
        !matches!(self, Tpr | Fpr | Specificity | BalancedAccuracy | Youden | LrPositive | LrNegative)
    }

    #[inline]
    pub fn of(self, c: &Confusion, stakes: &MetricParams) -> Value {
        let c = &if self.follows_prevalence() { stakes.reweighted(c)? } else { *c };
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
                let spread = (c.positives() * c.negatives()).sqrt()
                    * (c.predicted_positives() * (c.tn + c.fn_)).sqrt();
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
            Self::Cost => {
                let cost = &stakes.costs;
                ratio(cost.tp * c.tp + cost.fn_ * c.fn_ + cost.fp * c.fp + cost.tn * c.tn, c.total(), NO_ROWS)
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
