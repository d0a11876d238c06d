//! These methods allow for the dependence of the rows in one cluster, such as one patient's visits.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::confusion::{Cells, Confusion};
use super::tally::Tally;
use super::{Value, require, tails};

/// Numbers the keys from 0, in order of first appearance.
pub fn numbered<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut numbers = HashMap::new();
    let number = |key: K| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    keys.map(number).collect()
}

#[derive(Clone, Copy)]
pub struct Member {
    /// Clusters are numbered from 0 without gaps.
    pub cluster: u32,
    pub is_positive: bool,
    pub count: f64,
}

/// Returns each cluster's sums of a value over its positive and its negative cases.
fn sums(members: impl Iterator<Item = (Member, f64)>) -> Vec<[f64; 2]> {
    let mut sums = Vec::new();
    for (member, value) in members {
        sums.resize(sums.len().max(member.cluster as usize + 1), [0.0; 2]);
        sums[member.cluster as usize][usize::from(!member.is_positive)] += member.count * value;
    }
    sums
}

/// Returns Obuchowski's (1997) variance of an AUC, from each member's placement value less the AUC.
/// With the differences of two models' values, it gives the variance of the difference of their AUCs.
pub fn auc_variance(members: impl Iterator<Item = (Member, f64)> + Clone) -> Value {
    let (sizes, deviations) = (sums(members.clone().map(|member| (member.0, 1.0))), sums(members));
    let [with_positives, with_negatives] =
        [0, 1].map(|class| sizes.iter().filter(|size| size[class] > 0.0).count() as f64);
    require(with_positives.min(with_negatives) >= 2.0, "a class has fewer than two clusters")?;
    let cases = [0, 1].map(|class| sizes.iter().map(|size| size[class]).sum::<f64>());
    let term = |a: usize, b: usize, clusters: f64| {
        clusters / (clusters - 1.0) * deviations.iter().map(|sum| sum[a] * sum[b]).sum::<f64>()
            / (cases[a] * cases[b])
    };
    Ok((term(0, 0, with_positives) + term(1, 1, with_negatives) + 2.0 * term(0, 1, sizes.len() as f64))
        .max(0.0))
}

/// Returns the p-value of McNemar's test for clustered data, and the design effect of the paired difference.
/// Each cluster has its number of cases, and the number that only the first model gets right less the second's.
pub fn mcnemar(
    [both, first, second, neither]: [f64; 4],
    clusters: impl Iterator<Item = [f64; 2]>,
) -> (f64, f64) {
    let (lead, cases) = (first - second, both + first + second + neither);
    let (mut squares, mut centred) = (0.0, 0.0);
    for [own_cases, own_lead] in clusters {
        (squares, centred) =
            (squares + own_lead * own_lead, centred + (own_lead - own_cases * lead / cases).powi(2));
    }
    let independent = first + second - lead * lead / cases;
    let p = if squares > 0.0 { tails::normal(lead / squares.sqrt()) } else { 1.0 };
    (p, if independent > 0.0 { (centred / independent).max(1.0) } else { 1.0 })
}

/// The moments sum the products of each cluster's four counts. They give any metric's design effect at any threshold.
#[derive(Serialize, Deserialize)]
pub struct Moments {
    pub clusters: f64,
    /// This many clusters have a case of the rarer class.
    pub fewest: f64,
    /// Each entry has a step and its sums of products.
    checkpoints: Vec<(usize, [[f64; 4]; 4])>,
}

/// A longer sweep has a checkpoint wherever one of the four counts has changed by 1%.
const EXACT_STEPS: usize = 2000;

impl Moments {
    /// `members` come in the order of their steps, each with its step.
    pub fn new(tally: &Tally, members: &[(usize, Member)]) -> Self {
        let sizes = sums(members.iter().map(|member| (member.1, 1.0)));
        let [with_positives, with_negatives] =
            [0, 1].map(|class| sizes.iter().filter(|size| size[class] > 0.0).count() as f64);
        let mut counts =
            Vec::from_iter(sizes.iter().map(|&[positives, negatives]| [0.0, positives, 0.0, negatives]));
        let add = |products: &mut [[f64; 4]; 4], c: [f64; 4], sign: f64| {
            (0..16).for_each(|at| products[at / 4][at % 4] += sign * c[at / 4] * c[at % 4])
        };
        let mut products = [[0.0; 4]; 4];
        counts.iter().for_each(|&c| add(&mut products, c, 1.0));
        let (mut checkpoints, mut kept) = (vec![(0, products)], tally.confusion(0));
        for tied in members.chunk_by(|a, b| a.0 == b.0) {
            for &(_, Member { cluster, is_positive, count }) in tied {
                let (c, cell) = (&mut counts[cluster as usize], if is_positive { 0 } else { 2 });
                add(&mut products, *c, -1.0);
                (c[cell], c[cell + 1]) = (c[cell] + count, c[cell + 1] - count);
                add(&mut products, *c, 1.0);
            }
            let now = tally.confusion(tied[0].0);
            let has_moved = |(a, b): (f64, f64)| (a - b).abs() > 0.01 * a.min(b);
            if tally.last() <= EXACT_STEPS || now.zip(kept).into_iter().any(has_moved) {
                checkpoints.push((tied[0].0, products));
                kept = now;
            }
        }
        Self { clusters: sizes.len() as f64, fewest: with_positives.min(with_negatives), checkpoints }
    }

    /// Returns how many times the clusters multiply a metric's variance, which is taken as at least once.
    /// `denominator` gives the number of cases that a proportion is taken of.
    pub fn design_effect(
        &self,
        tally: &Tally,
        step: usize,
        metric: impl Fn(&Confusion) -> Option<f64>,
        denominator: impl Fn(&Confusion) -> Option<f64>,
    ) -> Option<f64> {
        let (step, products) =
            &self.checkpoints[self.checkpoints.partition_point(|checkpoint| checkpoint.0 <= step) - 1];
        let counts = tally.confusion(*step).into_array();
        let with = |mut c: [f64; 4], cell: usize, count: f64| {
            c[cell] = count;
            Cells::new(c[0], c[1], c[2], c[3])
        };
        // The delta method needs the metric's slope in each count.
        let slope = |cell: usize| {
            let [below, above] =
                [0.9999, 1.0001].map(|factor| metric(&with(counts, cell, factor * counts[cell])));
            Some(if counts[cell] > 0.0 { (above? - below?) / (0.0002 * counts[cell]) } else { 0.0 })
        };
        let inflation = |weights: [f64; 4]| {
            let independent: f64 = (0..4).map(|cell| weights[cell].powi(2) * counts[cell]).sum();
            let clustered: f64 =
                (0..16).map(|at| weights[at / 4] * weights[at % 4] * products[at / 4][at % 4]).sum();
            (independent > 0.0).then(|| (clustered / independent).max(1.0))
        };
        (self.clusters > 1.0).then_some(())?;
        let estimated = inflation([slope(0)?, slope(1)?, slope(2)?, slope(3)?])
            .map(|variance| variance * self.clusters / (self.clusters - 1.0));
        // A proportion of 0 or 1 shows no variation, so the cases of a cluster are taken to be fully dependent.
        estimated.or_else(|| {
            inflation([0, 1, 2, 3].map(|cell| denominator(&with([0.0; 4], cell, 1.0)).unwrap_or(0.0)))
        })
    }
}
