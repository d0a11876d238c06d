//! A breakdown holds what the covariates add to one model. It has sweeps and no rows, so the page can keep it live.

use serde::{Deserialize, Serialize};

use super::adjustments::{Adjustments, Part, Period};
use crate::input::build::models::Model;
use crate::input::build::partition::Partition;
use crate::input::build::ranked_model::RankedModel;
use crate::input::build::volumes::volumes;
use crate::stats::auc_inference::AucEstimate;
use crate::stats::blocks::in_blocks;
use crate::stats::sample::{Sample, picked};
use crate::stats::sweep::Sweep;

#[derive(Default, Serialize, Deserialize)]
pub struct Breakdown {
    pub whole: Adjustments,
    pub groups: Vec<Group>,
    pub is_over_time: bool,
    /// The threshold is chosen on these other rows.
    pub chosen_on: Option<Subset>,
}

#[derive(Serialize, Deserialize)]
pub struct Subset {
    pub sweep: Sweep,
    pub adjustments: Adjustments,
}

#[derive(Serialize, Deserialize)]
pub struct Group {
    /// The rows with no value form a group with no name.
    pub name: Option<String>,
    pub rows: Subset,
    pub auc: AucEstimate,
}

/// Returns the cases of each group that has any, with the group's name.
fn divided<'a>(model: &Model, partition: &'a Partition) -> Vec<(&'a Option<String>, Vec<u32>)> {
    let (sample, mut cases) = (model.sample(), vec![Vec::new(); partition.names.len()]);
    in_blocks(sample.scores.len(), (), |(), block| {
        for case in block.filter(|&case| sample.case(case).is_some()) {
            cases[partition.of_case[case] as usize].push(case as u32);
        }
    });
    partition.names.iter().zip(cases).filter(|group| !group.1.is_empty()).collect()
}

/// Calls `work` with the sample of some of the cases.
pub fn with_sample<T>(all: Sample, cases: &[u32], work: impl FnOnce(&Sample) -> T) -> T {
    let (classes, scores) = (picked(all.classes, cases), picked(all.scores, cases));
    let weights = all.weights.map(|weights| picked(weights, cases));
    work(&Sample { classes: &classes, scores: &scores, weights: weights.as_deref(), ..all })
}

fn group(model: &Model, name: &Option<String>, cases: &[u32]) -> Group {
    with_sample(model.sample(), cases, |sample| {
        let covariates = &model.cases.covariates.within_group(cases);
        let ranked = RankedModel::of_sample(*sample, covariates);
        let (sweep, cluster_tags) = (&ranked.sweep, ranked.cluster_tags.as_deref());
        let part = Part { sample, covariates, has_weights: model.has_weights(), sweep, cluster_tags };
        let (adjustments, auc) = part.adjustments(ranked.auc);
        Group { name: name.clone(), auc, rows: Subset { sweep: ranked.sweep, adjustments } }
    })
}

/// `reported` is the model on the reported rows, which knows the volumes of all the parts.
fn periods(model: &Model, reported: &Model) -> Vec<Period> {
    let Some(partition) = &model.cases.covariates.periods else { return Vec::new() };
    let volumes = reported.volumes.clone().unwrap_or_else(|| volumes([model]).into());
    let all = model.sample();
    let rows = Sample { weights: all.weights.filter(|_| !model.has_weights()), ..all };
    let period = |(name, cases): (&Option<String>, Vec<u32>)| {
        let (volume, sweep) = (volumes.get(name.as_ref()?)?, with_sample(rows, &cases, Sweep::new));
        let share = (sweep.confusion(0).total() / volume.rows).min(1.0);
        Some(Period { sweep, share, length: volume.covered[1] - volume.covered[0] })
    };
    divided(model, partition).into_iter().filter_map(period).collect()
}

fn adjusted(model: &Model, reported: &Model, ranked: &RankedModel) -> (Adjustments, AucEstimate) {
    let (sample, covariates) = (&model.sample(), &model.cases.covariates);
    let (sweep, cluster_tags) = (&ranked.sweep, ranked.cluster_tags.as_deref());
    let part = Part { sample, covariates, has_weights: model.has_weights(), sweep, cluster_tags };
    let (adjustments, auc) = part.adjustments(ranked.auc);
    (Adjustments { periods: periods(model, reported), ..adjustments }, auc)
}

impl Breakdown {
    /// Also returns the model's AUC with its variance, since clusters and weights change that.
    pub fn new(model: &Model, ranked: &RankedModel) -> (Self, AucEstimate) {
        let partition = &model.cases.covariates.groups;
        let groups = partition.iter().flat_map(|partition| divided(model, partition));
        let groups = groups.map(|(name, cases)| group(model, name, &cases)).collect();
        let chosen_on = model.chosen_on.as_deref().map(|choosing| {
            let ranked = RankedModel::of(choosing);
            Subset { adjustments: adjusted(choosing, model, &ranked).0, sweep: ranked.sweep }
        });
        let (whole, auc) = adjusted(model, model, ranked);
        let is_over_time = partition.as_ref().is_some_and(|partition| partition.is_time);
        (Self { whole, groups, is_over_time, chosen_on }, auc)
    }

    /// The page need not fetch a breakdown that is empty.
    pub fn is_empty(&self) -> bool {
        let Adjustments { costs, moments, periods, .. } = &self.whole;
        costs.is_none()
            && moments.is_none()
            && periods.is_empty()
            && self.groups.is_empty()
            && self.chosen_on.is_none()
    }
}
