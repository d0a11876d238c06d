//! A ranked model has its scores sorted, and holds the numbers that both the checks and the evaluation need.

use super::models::Model;
use crate::input::kind::Standing;
use crate::stats::auc_inference::p_against_chance;
use crate::stats::sweep::Sweep;
use crate::stats::{Value, roc};

pub struct RankedModel {
    pub sweep: Sweep,
    /// Unweighted rows in clusters have here the output of [`Sweep::with_tags`], which saves a second sort.
    pub clusters_by_step: Option<Vec<u32>>,
    pub auc: Value,
    /// This p-value against an AUC of 0.5 treats all cases as independent.
    pub rough_p: Value,
}

impl RankedModel {
    pub fn new(sweep: Sweep) -> Self {
        let auc = roc::auc(&sweep);
        Self {
            rough_p: auc.and_then(|auc| p_against_chance(&sweep, auc)),
            auc,
            sweep,
            clusters_by_step: None,
        }
    }

    pub fn of(model: &Model) -> Self {
        let (sample, clusters) = (model.sample(), model.cases.covariates.clusters.as_ref());
        let Some(clusters) = clusters.filter(|_| sample.weights.is_none()) else {
            return Self::new(Sweep::new(&sample));
        };
        let (sweep, by_step) = Sweep::with_tags(&sample, &clusters.of_row);
        Self { clusters_by_step: Some(by_step), ..Self::new(sweep) }
    }

    pub fn standing(&self, model: &Model) -> Standing {
        Standing { kind: model.kind_with(&self.sweep), auc: self.auc.ok(), p: self.rough_p.ok() }
    }
}
