//! A breakdown holds what the covariates add to one model. It has sweeps and no rows, so the page can keep it live.

use serde::{Deserialize, Serialize};

use crate::input::build::models::Model;
use crate::input::build::partition::Partition;
use crate::metrics::row_costs::RowCosts;
use crate::stats::clusters::{self, Member, Moments, numbered};
use crate::stats::confusion::Cells;
use crate::stats::interval::WEIGHTED;
use crate::stats::order::key_of;
use crate::stats::sample::{Sample, picked};
use crate::stats::sweep::Sweep;
use crate::stats::{Value, delong, roc};

#[derive(Default, Serialize, Deserialize)]
pub struct Breakdown {
    pub whole: Adjustments,
    pub groups: Vec<Group>,
    pub is_over_time: bool,
    /// The threshold is chosen on these other rows.
    pub chosen_on: Option<Subset>,
}

/// These belong to one sweep, and change how its numbers are computed.
#[derive(Default, Serialize, Deserialize)]
pub struct Adjustments {
    pub costs: Option<RowCosts>,
    pub clusters: Option<Moments>,
    /// A budget holds for each of these periods.
    pub periods: Vec<Sweep>,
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
    pub auc: Value,
    pub auc_variance: Value,
}

/// Returns the cases of each group that has any, with the group's name.
fn divided<'a>(model: &Model, partition: &'a Partition) -> Vec<(&'a Option<String>, Vec<u32>)> {
    let mut cases = vec![Vec::new(); partition.names.len()];
    used(model).for_each(|case| cases[partition.of_case[case as usize] as usize].push(case));
    partition.names.iter().zip(cases).filter(|group| !group.1.is_empty()).collect()
}

fn used(model: &Model) -> impl Iterator<Item = u32> {
    let sample = model.sample();
    (0..sample.scores.len() as u32).filter(move |&case| sample.case(case as usize).is_some())
}

fn sweep_of(model: &Model, cases: &[u32]) -> Sweep {
    let all = model.sample();
    let (classes, scores, weights) = (
        picked(all.classes, cases),
        picked(all.scores, cases),
        all.weights.map(|weights| picked(weights, cases)),
    );
    Sweep::new(&Sample { classes: &classes, scores: &scores, weights: weights.as_deref(), ..all })
}

/// Returns the adjustments of some cases, and the variance of their AUC.
fn adjusted(
    model: &Model,
    cases: impl Iterator<Item = u32>,
    sweep: &Sweep,
    auc: Value,
) -> (Adjustments, Value) {
    let (sample, covariates) = (model.sample(), &model.cases.covariates);
    let has_costs = covariates.costs.clone().into_array().iter().any(Option::is_some);
    let clusters = covariates.clusters.as_ref().filter(|_| !model.has_weights());
    let mut variance = if model.has_weights() { Err(WEIGHTED) } else { delong::variance(sweep, auc) };
    if !has_costs && clusters.is_none() {
        return (Adjustments::default(), variance);
    }
    let mut keyed =
        Vec::from_iter(cases.map(|case| (key_of(sample.scores[case as usize], sample.lower), case as usize)));
    keyed.sort_unstable();
    let by_step = || {
        let steps = keyed.chunk_by(|a, b| a.0 == b.0).zip(1..);
        steps.flat_map(|(tied, step)| tied.iter().map(move |&(_, case)| (step, case)))
    };
    let sums = |(costs, is_positive): (Option<std::rc::Rc<Vec<f64>>>, bool)| {
        let (costs, mut sums, mut sum) = (costs?, vec![0.0; sweep.last() + 1], 0.0);
        for (step, case) in by_step() {
            let counted = sample.case(case).filter(|case| case.positive == is_positive);
            sum += counted.map_or(0.0, |counted| counted.weight * costs[case]);
            sums[step] = sum;
        }
        Some(sums)
    };
    let [tp, fn_, fp, tn] = covariates.costs.clone().zip(Cells::new(true, true, false, false)).map(sums);
    let moments = clusters.map(|clusters| {
        let numbers = numbered(by_step().map(|(_, case)| clusters[case]));
        let members = Vec::from_iter(by_step().zip(numbers).filter_map(|((step, case), cluster)| {
            let case = sample.case(case)?;
            Some((step, Member { cluster, is_positive: case.positive, count: case.weight }))
        }));
        let deviations = |auc: f64| {
            members.iter().map(move |&(step, member)| {
                (member, delong::placement(sweep, step, member.is_positive) - auc)
            })
        };
        variance = auc.and_then(|auc| clusters::auc_variance(deviations(auc)));
        Moments::new(sweep, &members)
    });
    let costs = has_costs.then(|| RowCosts(Cells::new(tp, fn_, fp, tn)));
    (Adjustments { costs, clusters: moments, periods: Vec::new() }, variance)
}

fn adjusted_whole(model: &Model, sweep: &Sweep, auc: Value) -> (Adjustments, Value) {
    let periods = model.cases.covariates.periods.iter().flat_map(|partition| divided(model, partition));
    let periods = periods.filter(|(name, _)| name.is_some()).map(|(_, cases)| sweep_of(model, &cases));
    let (adjustments, variance) = adjusted(model, used(model), sweep, auc);
    (Adjustments { periods: periods.collect(), ..adjustments }, variance)
}

impl Breakdown {
    /// Also returns the variance of the model's AUC, since clusters change it.
    pub fn new(model: &Model, sweep: &Sweep, auc: Value) -> (Self, Value) {
        let partition = &model.cases.covariates.groups;
        let groups = partition.iter().flat_map(|partition| divided(model, partition)).map(|(name, cases)| {
            let sweep = sweep_of(model, &cases);
            let auc = roc::auc(&sweep);
            let (adjustments, auc_variance) = adjusted(model, cases.into_iter(), &sweep, auc);
            Group { name: name.clone(), auc, auc_variance, rows: Subset { sweep, adjustments } }
        });
        let chosen_on = model.chosen_on.as_deref().map(|choosing| {
            let choosing = Model { lower: model.lower, ..choosing.clone() };
            let sweep = Sweep::new(&choosing.sample());
            Subset { adjustments: adjusted_whole(&choosing, &sweep, roc::auc(&sweep)).0, sweep }
        });
        let (whole, variance) = adjusted_whole(model, sweep, auc);
        let is_over_time = partition.as_ref().is_some_and(|partition| partition.is_time);
        (Self { whole, groups: groups.collect(), is_over_time, chosen_on }, variance)
    }
}
