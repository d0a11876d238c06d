//! This module holds the true classes, weights, folds and IDs of the rows that a model is evaluated on.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::FixedState;

use super::covariates::Covariates;
use super::numeric;
use super::skipped_rows::SkippedRows;
use crate::input::cell::is_missing;
use crate::input::prelude::*;
use crate::input::profile::is_running;
use crate::stats::order;
use crate::stats::sample::picked;

/// Models that share one `Cases` value were scored on the same rows.
#[derive(Default)]
pub struct Cases {
    /// The labels come from this table.
    pub origin: usize,
    pub classes: Vec<ClassIndex>,
    pub weights: Option<Weights>,
    pub folds: Option<Folds>,
    pub ids: Option<Ids>,
    /// If the table stacks several models, this list gives each case's row in the table.
    pub rows: Option<Vec<u32>>,
    pub covariates: Covariates,
    /// Where the labels are sorted, only the scores can show that two files hold the same cases.
    pub first_scores: Rc<Vec<f64>>,
    /// With several labels, this list gives each case's row in the table of labels, unless the case is excluded.
    pub label_rows: Option<Vec<Option<u32>>>,
}

impl Cases {
    pub fn row(&self, case: usize) -> usize {
        self.rows.as_ref().map_or(case, |rows| rows[case] as usize)
    }

    /// Returns a case's class, unless the case is left out.
    pub fn class(&self, case: usize) -> Option<ClassIndex> {
        Some(self.classes[case]).filter(|&class| class != LEFT_OUT)
    }

    pub fn weight(&self, case: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights.values[case])
    }

    /// Returns how many cases a row stands for.
    pub(super) fn count(&self, case: usize) -> f64 {
        self.weights.as_ref().filter(|weights| weights.are_counts).map_or(1.0, |counts| counts.values[case])
    }

    /// Takes a value for each row of the table, and returns one for each case.
    pub fn pick(&self, all: &Rc<Vec<f64>>) -> Rc<Vec<f64>> {
        self.rows.as_ref().map_or_else(|| Rc::clone(all), |rows| Rc::new(picked(all, rows)))
    }

    /// Returns the cases of one stacked model, without their IDs.
    pub(super) fn picked(&self, rows: &[u32]) -> Self {
        let weights = |all: &Weights| Weights { values: Rc::new(picked(&all.values, rows)), ..*all };
        let folds = |all: &Folds| Folds { names: Rc::clone(&all.names), of_case: picked(&all.of_case, rows) };
        Self {
            origin: self.origin,
            classes: picked(&self.classes, rows),
            weights: self.weights.as_ref().map(weights),
            folds: self.folds.as_ref().map(folds),
            rows: Some(rows.into()),
            covariates: self.covariates.picked(rows),
            label_rows: self.label_rows.as_ref().map(|all| picked(all, rows)),
            ..Self::default()
        }
    }
}

pub fn id_of<'a>(table: &'a Table, key: &[usize], row: usize) -> Cow<'a, str> {
    match key {
        &[only] => table.columns[only].text(row),
        _ => Vec::from_iter(key.iter().map(|&at| table.columns[at].text(row))).join(" / ").into(),
    }
}

#[derive(Clone)]
pub struct Folds {
    /// The names are in order of first appearance.
    pub names: Rc<[String]>,
    pub of_case: Vec<u32>,
}

impl Folds {
    pub fn of(table: &Table, file: &FileReading, rows: impl Iterator<Item = usize>) -> Option<Self> {
        let distinct = table.columns[file.column(Role::Fold)?].distinct();
        let names = distinct.texts.iter().map(|name| if name.is_empty() { "no fold" } else { name }.into());
        Some(Self { names: names.collect(), of_case: rows.map(|row| distinct.code(row) as u32).collect() })
    }
}

pub struct Ids {
    pub columns: Vec<usize>,
    /// Each ID is stored as a 64-bit hash to save memory. A missing ID is [`Ids::MISSING`].
    pub hashes: Vec<u64>,
    pub repeats: usize,
    /// Any two files have IDs that merely count their rows.
    pub are_row_numbers: bool,
}

impl Ids {
    pub const MISSING: u64 = 0;

    pub fn new(table: &Table, columns: &[usize], rows: impl Iterator<Item = usize>) -> Self {
        let hash = |row: usize| {
            let text = id_of(table, columns, row);
            if is_missing(&text) { Self::MISSING } else { FixedState::default().hash_one(&text) }
        };
        let hashes: Vec<u64> = rows.map(hash).collect();
        let sorted = order::sorted(hashes.len(), |case| Some((hashes[case], false))).0;
        let repeats = sorted.windows(2).filter(|pair| pair[0] == pair[1] && pair[0] != Self::MISSING).count();
        let are_row_numbers = is_running(&table.columns[columns[0]]);
        Self { columns: columns.into(), hashes, repeats, are_row_numbers }
    }
}

#[derive(Clone)]
pub struct Weights {
    pub values: Rc<Vec<f64>>,
    /// A count says how many independent cases a row represents. A weight does not.
    pub are_counts: bool,
}

/// Returns the product of the count and weight columns. A missing value gives NaN.
pub fn weights(file: &FileReading, choices: &Choices, skipped: &mut SkippedRows) -> Result<Option<Weights>> {
    let mut product: Option<Weights> = None;
    for (role, advice) in [
        (Role::Count, "A count must be a whole number from 0 to 1e15."),
        (Role::Weight, "A weight must be 0, or from 1e-60 to 1e15."),
    ] {
        let Some(at) = file.column(role) else { continue };
        let (column, values) = (&skipped.table.columns[at], numeric::read(at, choices, skipped)?);
        for (row, &value) in values.iter().enumerate().filter(|&(row, _)| !skipped.is_excluded(row)) {
            let fault = match value {
                ..0.0 => "is negative",
                1e15.. => "is too large",
                _ if role == Role::Count && value.fract() > 0.0 => "is not a whole number",
                _ if value > 0.0 && value < 1e-60 => "is too small",
                _ => continue,
            };
            return Err(skipped.cell_error(row, column, fault).advice(advice));
        }
        let times =
            |counts: Weights| Rc::new(counts.values.iter().zip(&*values).map(|(a, b)| a * b).collect());
        product =
            Some(Weights { values: product.map(times).unwrap_or(values), are_counts: role == Role::Count });
    }
    Ok(product)
}
