//! An analysis together with its rows, for the answers that a sweep alone cannot give.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use super::analysis::Analysis;
use crate::input::infer::Dataset;
use crate::input::infer::cases::{Cases, Ids};
use crate::input::infer::pairing::Pairing;
use crate::input::table::Table;
use crate::stats::ranked_rows::{RankedRows, Ranking, steps_of_rows};
use crate::stats::split::Population;

pub struct Study {
    pub tables: Rc<[Table]>,
    pub reading: Dataset,
    pub analysis: Analysis,
    /// Each model's step for each case, found when first needed.
    steps: Vec<OnceCell<Vec<u32>>>,
    last_pairing: RefCell<Option<([usize; 2], Rc<Pairing>)>>,
}

impl Study {
    pub fn new(tables: Rc<[Table]>, reading: Dataset) -> Self {
        let steps = vec![OnceCell::new(); reading.models.len()];
        Self { tables, analysis: Analysis::new(&reading), reading, steps, last_pairing: RefCell::default() }
    }

    fn steps(&self, model: usize) -> &[u32] {
        self.steps[model]
            .get_or_init(|| steps_of_rows(&self.reading.models[model].sample(), &self.analysis.sweeps[model]))
    }

    pub fn pairing(&self, pair: [usize; 2]) -> Rc<Pairing> {
        let mut last = self.last_pairing.borrow_mut();
        last.take_if(|(known, _)| *known != pair);
        let [a, b] = pair.map(|model| &self.reading.models[model].cases);
        Rc::clone(&last.get_or_insert_with(|| (pair, Rc::new(Pairing::new(a, b)))).1)
    }

    /// The cases that pass a test, the positive ones first, and how many those are.
    pub fn cases_by_class(&self, model: usize, is_used: impl Fn(usize) -> bool) -> (Vec<u32>, usize) {
        let model = &self.reading.models[model];
        let mut by_class = [Vec::with_capacity(model.scores.len()), Vec::new()];
        for (case, &class) in model.cases.classes.iter().enumerate().filter(|&(case, _)| is_used(case)) {
            by_class[usize::from(class != model.positive)].push(case as u32);
        }
        let [mut cases, negatives] = by_class;
        let positives = cases.len();
        cases.extend(negatives);
        (cases, positives)
    }

    pub fn deck(&self, model: usize) -> RankedRows {
        let steps = self.steps(model);
        self.deck_of(model, &self.cases_by_class(model, |case| steps[case] > 0))
    }

    /// The rows that both scored; none when the models are unpaired.
    pub fn paired_deck(&self, pair @ [a, b]: [usize; 2]) -> Option<RankedRows> {
        let pairing = self.pairing(pair);
        if *pairing == Pairing::Unpaired {
            return None;
        }
        let (own, others) = (self.steps(a), self.steps(b));
        let other_step = |case: usize| pairing.partner(case).map_or(0, |other| others[other]);
        let cases = self.cases_by_class(a, |case| own[case] > 0 && other_step(case) > 0);
        let mut deck = self.deck_of(a, &cases);
        deck.models.push(Ranking::new(cases.0.iter().map(|&case| other_step(case as usize)), cases.1));
        Some(deck)
    }

    fn deck_of(&self, index: usize, (cases, positive_rows): &(Vec<u32>, usize)) -> RankedRows {
        let (model, steps) = (&self.reading.models[index], self.steps(index));
        let weights = model.cases.weights.as_ref().filter(|_| model.has_weights());
        RankedRows {
            population: population(&model.cases, cases, *positive_rows),
            weights: weights.map(|weights| cases.iter().map(|&case| weights.values[case as usize]).collect()),
            models: vec![Ranking::new(cases.iter().map(|&case| steps[case as usize]), *positive_rows)],
        }
    }

    /// Where a case is, such as "line 5", and its id if it has one.
    pub fn whereabouts(&self, model: usize, case: usize) -> (String, Option<String>) {
        let model = &self.reading.models[model];
        let (table, row) =
            (&self.tables[model.table], model.cases.rows.as_ref().map_or(case, |rows| rows[case] as usize));
        let place = table.place(row);
        let place = place.strip_prefix(&format!("{}, ", table.name)).unwrap_or(&place).into();
        (place, model.cases.ids.as_ref().map(|ids| table.columns[ids.column].text(row).into()))
    }
}

pub fn population(all: &Cases, cases: &[u32], positive_rows: usize) -> Population {
    let cases = || cases.iter().map(|&case| case as usize);
    let counts = all.weights.as_ref().filter(|weights| weights.are_counts);
    // A case without an id is a group of its own.
    let group =
        |ids: &Ids, case: usize| (ids.hashes[case], if ids.hashes[case] == Ids::MISSING { case } else { 0 });
    Population {
        rows: cases().len(),
        positive_rows,
        counts: counts.map(|counts| cases().map(|case| counts.values[case]).collect()),
        groups: all
            .ids
            .as_ref()
            .filter(|ids| ids.repeats > 0)
            .map(|ids| numbered(cases().map(|case| group(ids, case)))),
        folds: all.folds.as_ref().map(|folds| numbered(cases().map(|case| folds.of_case[case]))),
    }
}

/// From 0, in order of first appearance.
fn numbered<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut numbers = HashMap::new();
    let number = |key: K| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    keys.map(number).collect()
}
