//! This module tests the AUCs of two models, on the rows that both scored.

use std::collections::BTreeMap;

use super::over_folds::{Division, FoldTest};
use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::model::rows::Order;
use crate::stats::delong::{self, Test};
use crate::stats::ranked_rows::RankedRows;
use crate::stats::units::Units;

#[derive(Serialize, Deserialize)]
pub struct PairTest {
    pub pair: [usize; 2],
    pub paired_by: Option<PairedBy>,
    pub is_unpaired_on_request: bool,
    /// These are the rows that both models scored, or the rows of both together if they are unpaired.
    pub rows: f64,
    /// Some rows that one model scored are left out, because the other did not.
    pub lacks_rows: bool,
    pub aucs: [Value; 2],
    pub difference: Value,
    /// This test is of the pooled scores.
    pub pooled: Value<Test>,
    /// Models that share three folds or more are tested over those too.
    pub over_folds: Option<Value<FoldTest>>,
    /// These are the two tests' p-values after Holm's correction.
    pub pooled_p_holm: Option<f64>,
    pub folds_p_holm: Option<f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum PairedBy {
    Row,
    Order,
    Id,
}

/// A model's AUCs by fold serve all the pairs in which it keeps all its rows and its own folds.
pub type KnownFolds = BTreeMap<usize, Value<Vec<f64>>>;

impl PairTest {
    pub fn new(rows: &RowEvaluation, pair: [usize; 2], level: f64, known: &mut KnownFolds) -> Self {
        let (whole, units) =
            (pair.map(|model| &rows.evaluation.sweeps[model]), rows.dataset.models[pair[0]].units());
        let totals = whole[0].both_classes().ok().filter(|_| rows.is_plain_pair(pair));
        let quick =
            totals.and_then(|totals| delong::paired_quickly(rows.placements(pair), units, totals, level));
        let ranked = if quick.is_some() { None } else { rows.ranked_pair(pair, Order::Any) };
        let own_rows = |model: usize| rows.dataset.models[model].sample().cases().count();
        let lacks_rows =
            ranked.as_ref().is_some_and(|ranked| pair.map(own_rows) != [ranked.population.rows; 2]);
        let shared =
            ranked.as_ref().filter(|_| lacks_rows).map(|ranked| [0, 1].map(|at| ranked.whole_sweep(at)));
        let sweeps = shared.as_ref().map_or(whole, |both| both.each_ref());
        let estimates = pair.map(|model| rows.evaluation.summary.models[model].estimate);
        let aucs = [0, 1].map(|at| if lacks_rows { roc::auc(sweeps[at]) } else { estimates[at].value });
        let pooled = match (&ranked, quick) {
            (Some(ranked), _) => {
                delong::paired(ranked, sweeps, units.map(|units| reordered(units, ranked)), level)
            }
            (None, Some(quick)) => quick,
            (None, None) => delong::unpaired(aucs, estimates.map(|estimate| estimate.variance), level),
        };
        let paired_by = match *rows.pairing(pair) {
            Pairing::SameRows => Some(PairedBy::Row),
            Pairing::SameOrder => Some(PairedBy::Order),
            Pairing::ById(_) => Some(PairedBy::Id),
            Pairing::Unpaired => None,
        };
        let [a, b] = sweeps.map(|sweep| sweep.confusion(0).total());
        Self {
            pair,
            paired_by,
            is_unpaired_on_request: rows.dataset.paired == Some(false),
            rows: if paired_by.is_some() { a } else { a + b },
            lacks_rows,
            aucs,
            difference: aucs[0].and_then(|a| Ok(a - aucs[1]?)),
            pooled,
            over_folds: paired_by.and_then(|_| over_folds(rows, pair, lacks_rows, level, known)),
            pooled_p_holm: None,
            folds_p_holm: None,
        }
    }

    pub fn fold_test(&self) -> Option<FoldTest> {
        self.over_folds?.ok()
    }

    /// Returns the difference, the test and the corrected p-value that the verdict rests on.
    pub fn leading(&self) -> (Value, Value<Test>, Option<f64>) {
        match self.fold_test() {
            Some(FoldTest { difference, test, .. }) => (Ok(difference), Ok(test), self.folds_p_holm),
            None => (self.difference, self.pooled, self.pooled_p_holm),
        }
    }
}

fn reordered<'a>(units: Units, ranked: &'a RankedRows) -> Units<'a> {
    let clusters = ranked.population.clusters.as_deref().zip(units.clusters.map(|(_, count)| count));
    Units { clusters, repeats: units.repeats, are_weighted: units.are_weighted }
}

fn over_folds(
    rows: &RowEvaluation,
    pair: [usize; 2],
    lacks_rows: bool,
    level: f64,
    known: &mut KnownFolds,
) -> Option<Value<FoldTest>> {
    // Only one of two files may name the folds.
    let side = pair.iter().position(|&model| rows.dataset.models[model].cases.folds.is_some())?;
    let order @ [own, other] = [pair[side], pair[1 - side]];
    let (pairing, [first, second]) =
        (rows.pairing(order), order.map(|model| rows.dataset.models[model].sample()));
    let is_used = |case| {
        first.case(case).is_some() && pairing.partner(case).and_then(|case| second.case(case)).is_some()
    };
    let division = Division::new(
        &rows.dataset.models[own].cases,
        (0..first.scores.len()).filter(|&case| is_used(case)),
    )?;
    let mut aucs = |model: usize| {
        let own_case = |case| if model == other { pairing.partner(case).unwrap_or(case) } else { case };
        match *pairing == Pairing::SameRows && !lacks_rows {
            true => known.entry(model).or_insert_with(|| division.aucs(rows, model, own_case)).clone(),
            false => division.aucs(rows, model, own_case),
        }
    };
    Some(aucs(pair[0]).and_then(|of_a| division.test([&of_a, &aucs(pair[1])?], level)))
}
