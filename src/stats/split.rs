//! This module splits rows into a training set and a test set. Rows in the same cluster stay together.

use std::cell::RefCell;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::blocks::{collected, in_blocks};
use super::folds::{Members, less};
use super::random::{Random, never_drawn, stream, with_replacement, without_replacement};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// This method tests on the training set. It is biased and exists only for the lessons.
    Training,
    Holdout,
    Subsample,
    Kfold,
    Bootstrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Balance {
    Over,
    Under,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SplitPlan {
    pub method: Method,
    pub stratify: bool,
    pub balance: Option<Balance>,
    /// This is the number of subsamples, bootstrap samples or k-fold rounds. Each method has a default.
    pub repeats: Option<u32>,
    /// If the number of folds is not set, the dataset's own folds are used, or else five.
    pub folds: Option<u32>,
    pub train_share: f64,
}

impl Default for SplitPlan {
    fn default() -> Self {
        Self {
            method: Method::Bootstrap,
            stratify: true,
            balance: None,
            repeats: None,
            folds: None,
            train_share: 2.0 / 3.0,
        }
    }
}

/// A population describes the rows to split. The positive rows come first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Population {
    pub rows: usize,
    pub positive_rows: usize,
    pub counts: Option<Vec<f64>>,
    /// Clusters and folds are numbered from 0 without gaps.
    pub clusters: Option<Vec<u32>>,
    pub folds: Option<Vec<u32>>,
}

impl Population {
    /// Counts the clusters that have a positive row, and those that have a negative one.
    pub fn clusters_of_each_class(&self) -> Option<(f64, f64)> {
        let clusters = self.clusters.as_ref()?;
        let distinct = |of_rows: &[u32]| {
            let mut is_present = vec![false; how_many(clusters) as usize];
            of_rows.iter().for_each(|&cluster| is_present[cluster as usize] = true);
            is_present.into_iter().filter(|&is_present| is_present).count() as f64
        };
        Some((distinct(&clusters[..self.positive_rows]), distinct(&clusters[self.positive_rows..])))
    }
}

/// A split holds the number of copies of each row in the training set and in the test set.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    pub train: Vec<f64>,
    pub test: Vec<f64>,
}

fn how_many(numbered: &[u32]) -> u32 {
    numbered.iter().max().map_or(0, |last| last + 1)
}

pub const DEFAULT_FOLDS: u32 = 5;

impl Method {
    /// Returns `None` for a method that is not repeated.
    pub fn default_repeats(self) -> Option<u32> {
        match self {
            Self::Training | Self::Holdout => None,
            Self::Subsample => Some(200),
            Self::Kfold => Some(1),
            Self::Bootstrap => Some(2000),
        }
    }
}

impl SplitPlan {
    pub fn own_folds<'a>(&self, population: &'a Population) -> Option<&'a [u32]> {
        let are_wanted = self.method == Method::Kfold && self.folds.is_none();
        population.folds.as_deref().filter(|folds| are_wanted && how_many(folds) > 1)
    }

    pub fn fold_count(&self, population: &Population) -> u32 {
        self.own_folds(population).map_or(self.folds.unwrap_or(DEFAULT_FOLDS), how_many)
    }

    pub fn splits(&self, population: &Population) -> u32 {
        let repeats = self.repeats.or(self.method.default_repeats()).unwrap_or(1);
        match self.method {
            Method::Training | Method::Holdout => 1,
            Method::Subsample | Method::Bootstrap => repeats,
            Method::Kfold if self.own_folds(population).is_some() => self.fold_count(population),
            Method::Kfold => self.fold_count(population).saturating_mul(repeats),
        }
    }
}

/// A draw replaces a pool with a sample of so many copies from it.
type Draw = fn(&mut Random, &mut [f64], f64);

/// A splitter samples *units*. A unit is a cluster of rows if there are clusters, and otherwise one row.
pub struct Splitter<'a> {
    population: &'a Population,
    plan: SplitPlan,
    /// Each entry is the number of units in a stratum. Units are numbered stratum by stratum.
    strata: Vec<usize>,
    unit_of_row: Option<Vec<u32>>,
    last_round: RefCell<Option<Round>>,
}

/// All the folds of a round are drawn at once, and kept with their seed and the round's number.
type Round = ((u32, u32), Vec<Vec<Members>>);

impl<'a> Splitter<'a> {
    pub fn new(population: &'a Population, plan: SplitPlan) -> Self {
        let Population { rows, positive_rows, .. } = *population;
        let (mut strata, mut unit_of_row) = (vec![positive_rows, rows - positive_rows], None);
        if let Some(clusters) = &population.clusters {
            // Clusters form three strata, because their rows can be all positive, all negative or mixed.
            let mut kinds = vec![0; how_many(clusters) as usize];
            for (row, &cluster) in clusters.iter().enumerate() {
                kinds[cluster as usize] |= 1 + usize::from(row >= positive_rows);
            }
            strata = (1..=3).map(|kind| kinds.iter().filter(|&&other| other == kind).count()).collect();
            let mut next = [0, strata[0], strata[0] + strata[1]];
            for kind in &mut kinds {
                let stratum = *kind - 1;
                *kind = next[stratum];
                next[stratum] += 1;
            }
            unit_of_row = Some(clusters.iter().map(|&cluster| kinds[cluster as usize] as u32).collect());
        }
        if !plan.stratify {
            strata = vec![strata.iter().sum()];
        }
        Self { population, plan, strata, unit_of_row, last_round: RefCell::default() }
    }

    /// Returns one split. The same seed and index always gives the same split.
    pub fn split(&self, seed: u32, index: u32) -> Split {
        let mut random = stream(seed, index);
        let mut split = match self.plan.own_folds(self.population) {
            Some(folds) => {
                let part = |is_test: bool| self.of_rows(|row| f64::from((folds[row] == index) == is_test));
                Split { train: part(false), test: part(true) }
            }
            None => {
                let Split { train, test } = self.split_units(seed, index, &mut random);
                Split { train: self.spread(train), test: self.spread(test) }
            }
        };
        if let Some(balance) = self.plan.balance {
            rebalance(&mut split.train, self.population.positive_rows, balance, &mut random);
        }
        split
    }

    /// Draws a bootstrap sample without the cost of finding the out-of-bag rows.
    pub fn resample(&self, random: &mut Random) -> Vec<f64> {
        self.spread(self.drawn(random, with_replacement, |units| units))
    }

    fn of_rows(&self, times: impl Fn(usize) -> f64) -> Vec<f64> {
        let count = |row: usize| self.population.counts.as_ref().map_or(1.0, |counts| counts[row]);
        collected(self.population.rows, |row| count(row) * times(row))
    }

    fn spread(&self, of_units: Vec<f64>) -> Vec<f64> {
        match &self.unit_of_row {
            Some(units) => self.of_rows(|row| of_units[units[row] as usize]),
            None => of_units,
        }
    }

    fn pool(&self) -> Vec<f64> {
        let counts = self.population.counts.as_ref().filter(|_| self.unit_of_row.is_none());
        counts.map_or_else(|| vec![1.0; self.strata.iter().sum()], Vec::clone)
    }

    fn in_strata(&self, mut pool: &mut [f64], mut draw: impl FnMut(&mut [f64], f64)) {
        for &length in &self.strata {
            let stratum = pool.split_off_mut(..length).expect("the strata cover the pool");
            draw(stratum, stratum.iter().sum());
        }
    }

    fn drawn(&self, random: &mut Random, draw: Draw, wanted: impl Fn(f64) -> f64) -> Vec<f64> {
        let mut pool = self.pool();
        self.in_strata(&mut pool, |stratum, units| draw(random, stratum, wanted(units)));
        pool
    }

    fn split_units(&self, seed: u32, index: u32, random: &mut Random) -> Split {
        let rest = |part: &[f64]| less(self.pool(), part);
        match self.plan.method {
            Method::Training => Split { train: self.pool(), test: self.pool() },
            Method::Holdout | Method::Subsample => {
                let wanted =
                    |units: f64| (units * self.plan.train_share).round().min(units - 1.0).max(units.min(1.0));
                let train = self.drawn(random, without_replacement, wanted);
                Split { test: rest(&train), train }
            }
            Method::Kfold => {
                let test = self.fold(seed, index);
                Split { train: rest(&test), test }
            }
            Method::Bootstrap => {
                let (train, mut test) = (self.drawn(random, with_replacement, |units| units), self.pool());
                in_blocks(test.len(), (), |(), block| {
                    for (copies, &draws) in test[block.clone()].iter_mut().zip(&train[block]) {
                        *copies = never_drawn(random, *copies, draws);
                    }
                });
                Split { train, test }
            }
        }
    }

    fn fold(&self, seed: u32, index: u32) -> Vec<f64> {
        let (folds, mut last) = (self.plan.fold_count(self.population), self.last_round.borrow_mut());
        let round = (seed, index / folds);
        last.take_if(|(known, _)| *known != round);
        let (_, all) = last.get_or_insert_with(|| (round, self.folds(folds, stream(seed, !round.1))));
        let mut test = vec![0.0; self.strata.iter().sum()];
        for Members { units, copies } in &all[(index % folds) as usize] {
            units.iter().zip(copies).for_each(|(&unit, &copies)| test[unit as usize] = copies);
        }
        test
    }

    /// Returns each fold's members in each stratum.
    fn folds(&self, folds: u32, mut random: Random) -> Vec<Vec<Members>> {
        let (mut all, mut assigned, mut first) = (vec![Vec::new(); folds as usize], 0.0, 0);
        self.in_strata(&mut self.pool(), |stratum, size| {
            let whole = Members { units: (first..).take(stratum.len()).collect(), copies: stratum.to_vec() };
            whole.deal(&mut all, random.next_u64(), [assigned, size]);
            (assigned, first) = (assigned + size, first + stratum.len() as u32);
        });
        all
    }
}

fn rebalance(train: &mut [f64], positive_rows: usize, balance: Balance, random: &mut Random) {
    let (positives, negatives) = train.split_at_mut(positive_rows);
    let mut classes = [positives, negatives].map(|class| (class.iter().sum::<f64>(), class));
    classes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(fewer, rare), (more, common)] = classes;
    match balance {
        _ if fewer == 0.0 => {}
        Balance::Under => without_replacement(random, common, fewer),
        Balance::Over => {
            let mut extra = rare.to_vec();
            with_replacement(random, &mut extra, more - fewer);
            rare.iter_mut().zip(extra).for_each(|(copies, extra)| *copies += extra);
        }
    }
}
