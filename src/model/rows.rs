//! A row evaluation is an evaluation together with its rows, which most analyses need.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::evaluation::Evaluation;
use super::last::Last;
use crate::input::build::Dataset;
use crate::input::build::cases::Cases;
use crate::input::build::pairing::Pairing;
use crate::input::limits;
use crate::input::table::Table;
use crate::stats::outcomes::Outcomes;
use crate::stats::placements::Placements;
use crate::stats::ranked_rows::{RankedRows, Ranking, steps_of_rows};
use crate::stats::sample::{Case, Sample};
use crate::stats::split::Population;
use crate::stats::sweep::Sweep;
use crate::stats::{order, threads};

pub struct RowEvaluation {
    pub tables: Rc<[Table]>,
    pub dataset: Dataset,
    pub evaluation: Evaluation,
    /// Each model's step for each case is found when it is first needed.
    steps: Vec<OnceCell<Vec<u32>>>,
    placements: Vec<OnceCell<Placements>>,
    outcomes: Vec<Last<usize, Outcomes>>,
    last_pairing: Last<[usize; 2], Pairing>,
}

impl RowEvaluation {
    pub fn new(tables: Rc<[Table]>, dataset: Dataset) -> Self {
        let steps = vec![OnceCell::new(); dataset.models.len()];
        let placements = dataset
            .take_placements()
            .into_iter()
            .map(|found| found.map_or(OnceCell::new(), OnceCell::from))
            .collect();
        let (evaluation, outcomes) =
            (Evaluation::new(&dataset), dataset.models.iter().map(|_| Last::default()).collect());
        Self { tables, dataset, evaluation, steps, placements, outcomes, last_pairing: Last::default() }
    }

    /// Returns each case's step in the model's sweep, or 0 for a case that is left out.
    pub fn steps(&self, model: usize) -> &[u32] {
        let sample = self.dataset.models[model].sample();
        self.steps[model].get_or_init(|| steps_of_rows(&sample, &self.evaluation.sweeps[model]))
    }

    /// Returns whether two models have their cases in one order and without weights, as fast paths need.
    pub fn is_plain_pair(&self, pair: [usize; 2]) -> bool {
        let mut cases = pair.iter().map(|&model| &self.dataset.models[model].cases);
        cases.all(|cases| cases.weights.is_none())
            && matches!(*self.pairing(pair), Pairing::SameRows | Pairing::SameOrder)
    }

    pub fn placements(&self, pair: [usize; 2]) -> [&Placements; 2] {
        self.of_both(pair, &self.placements, Placements::new)
    }

    /// Returns what a cache holds for two models. It makes what is missing for both at the same time.
    fn of_both<'a, T: Send>(
        &self,
        pair: [usize; 2],
        cache: &'a [OnceCell<T>],
        make: fn(&Sample, &Sweep) -> T,
    ) -> [&'a T; 2] {
        let missing = pair.into_iter().filter(|&model| cache[model].get().is_none());
        let tasks =
            missing.map(|model| (model, self.dataset.models[model].sample(), &self.evaluation.sweeps[model]));
        let rows = 2 * self.dataset.models[pair[0]].scores.len();
        for (model, made) in
            threads::map(rows, tasks.collect(), |(model, sample, sweep)| (model, make(&sample, sweep)))
        {
            cache[model].get_or_init(|| made);
        }
        pair.map(|model| cache[model].get().expect("it has just been made"))
    }

    pub fn outcomes(&self, model: usize, step: usize) -> Rc<Outcomes> {
        let cases = self.dataset.models[model].scores.len();
        self.outcomes[model].get(step, || Outcomes::new(cases, self.classifier(model, step)))
    }

    pub fn pairing(&self, pair: [usize; 2]) -> Rc<Pairing> {
        let [a, b] = pair.map(|model| &self.dataset.models[model].cases);
        self.last_pairing.get(pair, || Pairing::new(a, b, self.dataset.paired))
    }

    /// Returns the cases that pass a test, with the positive ones first, and the number of positive ones.
    pub fn cases_by_class(&self, model: usize, is_used: impl Fn(usize) -> bool) -> (Vec<u32>, usize) {
        let model = &self.dataset.models[model];
        let mut by_class = [Vec::with_capacity(model.scores.len()), Vec::new()];
        for (case, &class) in model.cases.classes.iter().enumerate().filter(|&(case, _)| is_used(case)) {
            by_class[usize::from(class != model.positive)].push(case as u32);
        }
        let [mut cases, negatives] = by_class;
        let positives = cases.len();
        cases.extend(negatives);
        (cases, positives)
    }

    /// Puts each class in an order that depends only on the rows' content, so that a seed draws the same cases from
    /// any order of a file. `leading` is compared first, and `rest` decides its ties.
    pub fn put_in_canonical_order<Key: Ord>(
        &self,
        model: usize,
        (cases, positives): &mut (Vec<u32>, usize),
        leading: impl Fn(usize) -> u32,
        rest: impl Fn(usize) -> Key,
    ) {
        let all = &self.dataset.models[model].cases;
        let whole_key = |&case: &u32| {
            let (case, Cases { folds, covariates, .. }) = (case as usize, &**all);
            let fold = folds.as_ref().map(|folds| &folds.names[folds.of_case[case] as usize]);
            let cluster = covariates.clusters.as_ref().map(|clusters| clusters.hashes[clusters.at(case)]);
            (rest(case), all.weight(case).to_bits(), fold, cluster)
        };
        let (positives, negatives) = cases.split_at_mut(*positives);
        for class in [positives, negatives] {
            // The bucket sort spreads keys as it does floats, so each step becomes one. The case fits in its last bits.
            let key = |&case: &u32| (f64::from(leading(case as usize)).to_bits() | u64::from(case), 0);
            let sorted = order::sorted_in_groups(class.len(), |rows| class[rows].iter().map(key), false).0;
            sorted.iter().zip(&mut *class).for_each(|(&key, case)| *case = (key & CASE_BITS) as u32);
            class
                .chunk_by_mut(|&a, &b| leading(a as usize) == leading(b as usize))
                .for_each(|tied| tied.sort_unstable_by_key(whole_key));
        }
    }

    /// Returns a model's rows for resampling.
    pub fn ranked(&self, model: usize) -> RankedRows {
        let Cases { weights, folds, covariates, .. } = &*self.dataset.models[model].cases;
        if weights.is_none() && folds.is_none() && covariates.clusters.is_none() {
            return RankedRows::of_sweep(&self.evaluation.sweeps[model]);
        }
        let steps = self.steps(model);
        let mut cases = self.cases_by_class(model, |case| steps[case] > 0);
        self.put_in_canonical_order(model, &mut cases, |case| steps[case], |_| ());
        RankedRows { is_sorted: true, ..self.ranked_cases(model, &cases) }
    }

    /// Returns the rows that both models scored, or `None` when the models are unpaired.
    pub fn ranked_pair(&self, pair @ [a, _]: [usize; 2], order: Order) -> Option<RankedRows> {
        let pairing = self.pairing(pair);
        if *pairing == Pairing::Unpaired {
            return None;
        }
        let [own, others] = self.of_both(pair, &self.steps, steps_of_rows);
        let other_step = |case: usize| pairing.partner(case).map_or(0, |other| others[other]);
        let mut cases = self.cases_by_class(a, |case| own[case] > 0 && other_step(case) > 0);
        if order == Order::Canonical {
            self.put_in_canonical_order(a, &mut cases, |case| own[case], other_step);
        }
        let mut ranked = self.ranked_cases(a, &cases);
        ranked.models.push(Ranking::new(cases.0.iter().map(|&case| other_step(case as usize)), cases.1));
        Some(ranked)
    }

    fn ranked_cases(&self, index: usize, (cases, positive_rows): &(Vec<u32>, usize)) -> RankedRows {
        let (model, steps) = (&self.dataset.models[index], self.steps(index));
        let weights = model.cases.weights.as_ref().filter(|_| model.has_weights());
        RankedRows {
            population: population(&model.cases, cases, *positive_rows),
            weights: weights.map(|weights| cases.iter().map(|&case| weights.values[case as usize]).collect()),
            models: vec![Ranking::new(cases.iter().map(|&case| steps[case as usize]), *positive_rows)],
            is_sorted: false,
        }
    }

    /// Returns a function that gives each case that takes part, and whether it is predicted positive at a step.
    pub fn classifier(&self, model: usize, step: usize) -> impl Fn(usize) -> Option<(Case, bool)> {
        let sample = self.dataset.models[model].sample();
        let threshold = self.evaluation.sweeps[model].threshold(step).unwrap_or(f64::NAN);
        let is_predicted = move |score| if sample.lower { score <= threshold } else { score >= threshold };
        move |case| sample.case(case).map(|case| (case, is_predicted(case.score)))
    }

    /// Returns a case's place, such as "line 5".
    pub fn place(&self, model: usize, case: usize) -> String {
        let model = &self.dataset.models[model];
        let table = &self.tables[model.table];
        let place = table.place(model.cases.row(case));
        place.strip_prefix(&format!("{}, ", table.name)).unwrap_or(&place).into()
    }
}

/// Only resampling needs the canonical order, which takes a sort.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Canonical,
    Any,
}

/// No model has more rows or steps than these bits can number.
const CASE_BITS: u64 = (1 << 26) - 1;
const _: () = assert!(limits::SCORES as u64 <= CASE_BITS);

/// Clusters and folds are numbered in the order of the cases.
pub fn population(all: &Cases, cases: &[u32], positive_rows: usize) -> Population {
    let cases = || cases.iter().map(|&case| case as usize);
    let counts = all.weights.as_ref().filter(|weights| weights.are_counts);
    let numbered = |of_case: &[u32]| {
        let mut numbers = HashMap::default();
        Vec::from_iter(cases().map(|case| {
            let next = numbers.len() as u32;
            *numbers.entry(of_case[case]).or_insert(next)
        }))
    };
    Population {
        rows: cases().len(),
        positive_rows,
        counts: counts.map(|counts| cases().map(|case| counts.values[case]).collect()),
        clusters: all.covariates.clusters.as_ref().map(|clusters| numbered(&clusters.of_row)),
        folds: all.folds.as_ref().map(|folds| numbered(&folds.of_case)),
    }
}
