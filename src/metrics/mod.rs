//! These are the metrics of one confusion matrix, in the order in which the page and the reports list them.

pub mod curve;
pub mod definition;
pub mod goal;
pub mod params;
mod prelude;
pub mod row_costs;
pub mod terms;

mod accuracy;
mod balanced_accuracy;
mod cost;
mod dor;
mod f1;
mod f_beta;
mod flagged;
mod fnr;
mod fpr;
mod kappa;
mod lift;
mod lr_negative;
mod lr_positive;
mod mcc;
mod npv;
mod precision;
mod predicted_positives;
mod specificity;
mod tpr;
mod weighted_accuracy;
mod youden;

use crate::stats::confusion::Confusion;

crate::list::definitions!(Metric: definition::Definition {
    Tpr: tpr,
    Fpr: fpr,
    Precision: precision,
    Accuracy: accuracy,
    Specificity: specificity,
    Npv: npv,
    BalancedAccuracy: balanced_accuracy,
    F1: f1,
    FBeta: f_beta,
    Mcc: mcc,
    Youden: youden,
    LrPositive: lr_positive,
    LrNegative: lr_negative,
    WeightedAccuracy: weighted_accuracy,
    Flagged: flagged,
    Cost: cost,
    Fnr: fnr,
    Dor: dor,
    Kappa: kappa,
    Lift: lift,
    PredictedPositives: predicted_positives,
});

impl Metric {
    /// Returns every metric's value, with NaN for an undefined one. It is much faster than a loop over the list.
    pub fn all_of(c: &Confusion, params: &params::MetricParams) -> [f64; Self::ALL.len()] {
        let reweighted = params.reweighted(c);
        Self::map_all(
            #[inline(always)]
            |metric| {
                let counts = if metric.depends_on_prevalence { reweighted } else { Ok(*c) };
                counts.and_then(|c| metric.of_counts(&c, params)).unwrap_or(f64::NAN)
            },
        )
    }
}
