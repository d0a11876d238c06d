//! A ranked model has its scores sorted, and holds the numbers that both the checks and the evaluation need.

use super::models::Model;
use crate::input::kind::Standing;
use crate::stats::auc_inference::p_against_chance;
use crate::stats::sweep::Sweep;
use crate::stats::{Value, plain_clusters, roc};

pub struct RankedModel {
    pub sweep: Sweep,
    /// Unweighted rows in clusters have here their tags in the order of the steps, which saves a second sort.
    pub cluster_tags: Option<Vec<u32>>,
    pub auc: Value,
    /// This p-value against an AUC of 0.5 treats all cases as independent.
    pub rough_p: Value,
}

impl RankedModel {
    pub fn new(sweep: Sweep) -> Self {
        let auc = roc::auc(&sweep);
        Self { rough_p: auc.and_then(|auc| p_against_chance(&sweep, auc)), auc, sweep, cluster_tags: None }
    }

    pub fn of(model: &Model) -> Self {
        let (sample, clusters) = (model.sample(), model.cases.covariates.clusters.as_ref());
        let Some(clusters) = clusters.filter(|_| sample.weights.is_none()) else {
            return Self::new(Sweep::new(&sample));
        };
        let of_row = clusters.of_row.as_slice();
        let (sweep, tags) = Sweep::with_tags(&sample, move |row| plain_clusters::tag(&sample, of_row, row));
        Self { cluster_tags: Some(tags), ..Self::new(sweep) }
    }

    pub fn standing(&self, model: &Model) -> Standing {
        Standing { kind: model.kind_with(&self.sweep), auc: self.auc.ok(), p: self.rough_p.ok() }
    }
}
