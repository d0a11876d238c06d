//! A ranked model has its scores sorted, and holds the numbers that both the checks and the evaluation need.

use super::covariates::Covariates;
use super::models::Model;
use crate::input::kind::Standing;
use crate::stats::auc_inference::p_against_chance;
use crate::stats::placements::Placements;
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::stats::{Value, plain_clusters, roc, threads};

pub struct RankedModel {
    pub sweep: Sweep,
    /// Unweighted rows in clusters have here their tags in the order of the steps, which saves a second sort.
    pub cluster_tags: Option<Vec<u32>>,
    /// The same holds for the placement values of a model that will be compared.
    pub placements: Option<Placements>,
    pub auc: Value,
    /// This p-value against an AUC of 0.5 treats all cases as independent.
    pub rough_p: Value,
}

/// Unlike a model, its sample and its rows' clusters can go to another thread.
type Rows<'a> = (Sample<'a>, Option<&'a [u32]>);

fn rows_of<'a>(sample: Sample<'a>, covariates: &'a Covariates) -> Rows<'a> {
    (sample, covariates.clusters.as_ref().map(|clusters| clusters.of_row.as_slice()))
}

impl RankedModel {
    pub fn new(sweep: Sweep) -> Self {
        let auc = roc::auc(&sweep);
        Self {
            rough_p: auc.and_then(|auc| p_against_chance(&sweep, auc)),
            auc,
            sweep,
            cluster_tags: None,
            placements: None,
        }
    }

    pub fn of(model: &Model) -> Self {
        Self::of_sample(model.sample(), &model.cases.covariates)
    }

    pub fn of_sample(sample: Sample, covariates: &Covariates) -> Self {
        Self::of_rows(rows_of(sample, covariates), false)
    }

    pub fn of_all(models: &[Model], are_compared: bool) -> Vec<Self> {
        let rows = models.iter().map(|model| model.scores.len()).sum();
        let tasks = models.iter().map(|model| rows_of(model.sample(), &model.cases.covariates));
        threads::map(rows, tasks.collect(), |own| Self::of_rows(own, are_compared))
    }

    fn of_rows((sample, clusters): Rows, is_compared: bool) -> Self {
        if sample.weights.is_some() || clusters.is_none() && !is_compared {
            return Self::new(Sweep::new(&sample));
        }
        let (mut sweep, order) = Sweep::with_order(&sample);
        let cluster_tags = clusters.map(|of_row| plain_clusters::tags(&sample, of_row, &order));
        let placements = is_compared.then(|| Placements::of_order(&sample, &mut sweep, order));
        Self { placements, cluster_tags, ..Self::new(sweep.shrunk()) }
    }

    pub fn standing(&self, model: &Model) -> Standing {
        Standing { kind: model.kind_with(&self.sweep), auc: self.auc.ok(), p: self.rough_p.ok() }
    }
}
