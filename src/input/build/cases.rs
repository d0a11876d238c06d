//! This module holds the true classes, weights, folds and IDs of the rows that a model is evaluated on.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;

use super::covariates::Covariates;
use super::numeric;
use super::skipped_rows::SkippedRows;
use crate::input::cell::is_missing;
use crate::input::clusters::{NO_ID, hash_of};
use crate::input::prelude::*;
use crate::input::profile::is_running;
use crate::stats::sample::picked;

/// Models that share one `Cases` value were scored on the same rows.
#[derive(Default)]
pub struct Cases {
    /// The labels come from this table.
    pub origin: usize,
    pub classes: Vec<ClassIndex>,
    pub weights: Option<Weights>,
    pub folds: Option<Folds>,
    /// These columns together identify a case.
    pub key: Vec<usize>,
    /// The IDs pair these cases with those of another table or stacked model, if there is one.
    pub ids: Option<Ids>,
    /// If the table stacks several models, this list gives each case's row in the table.
    pub rows: Option<Vec<u32>>,
    pub covariates: Covariates,
    /// Where the labels are sorted, only the scores can show that two files hold the same cases.
    pub first_scores: Rc<Vec<f64>>,
    /// With several labels or after a join, this list gives each case's row in the table of labels, unless the case is excluded.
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
    pub fn count(&self, case: usize) -> f64 {
        self.weights.as_ref().filter(|weights| weights.are_counts).map_or(1.0, |counts| counts.values[case])
    }

    /// Takes a value for each row of the table, and returns one for each case.
    pub fn pick(&self, all: &Rc<Vec<f64>>) -> Rc<Vec<f64>> {
        self.rows.as_ref().map_or_else(|| Rc::clone(all), |rows| Rc::new(picked(all, rows)))
    }

    /// Returns the cases of one stacked model, without their IDs.
    pub(super) fn picked(&self, rows: &[u32]) -> Self {
        let weights = |all: &Weights| Weights { values: Rc::new(picked(&all.values, rows)), ..*all };
        let folds =
            |all: &Folds| Folds { names: Rc::clone(&all.names), of_case: picked(&all.of_case, rows), ..*all };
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
    /// The names are in order of first appearance. Each repeat has folds of its own.
    pub names: Rc<[String]>,
    pub of_case: Vec<u32>,
    pub repeats: usize,
}

impl Folds {
    pub fn of(table: &Table, file: &FileReading, rows: impl Iterator<Item = usize>) -> Option<Self> {
        let folds = table.columns[file.column(Role::Fold)?].distinct();
        let repeats =
            file.column(Role::Repeat).map(|at| (&table.columns[at].name, table.columns[at].distinct()));
        let (mut numbers, mut names) = (HashMap::default(), Vec::new());
        let name = |repeat: Option<usize>, fold: usize| {
            let own = Some(folds.texts[fold].as_str()).filter(|name| !name.is_empty()).unwrap_or("no fold");
            match repeats.as_ref().zip(repeat).map(|((column, all), repeat)| (column, &all.texts[repeat])) {
                Some((column, repeat)) if is_number(repeat) => format!("{own} of {column} {repeat}"),
                Some((_, repeat)) => format!("{own} of {repeat}"),
                None => own.into(),
            }
        };
        let number = |row: usize| {
            let (repeat, fold) = (repeats.as_ref().map(|(_, all)| all.code(row)), folds.code(row));
            *numbers.entry((repeat, fold)).or_insert_with(|| {
                names.push(name(repeat, fold));
                names.len() as u32 - 1
            })
        };
        let of_case = rows.map(number).collect();
        Some(Self {
            names: names.into(),
            of_case,
            repeats: file.dependence.repeats.map_or(1, |(_, count)| count),
        })
    }
}

pub struct Ids {
    /// Each ID is stored as a 64-bit hash to save memory.
    pub hashes: Vec<u64>,
    /// Any two files have IDs that merely count their rows.
    pub are_row_numbers: bool,
}

impl Ids {
    pub fn new(table: &Table, columns: &[usize], rows: impl Iterator<Item = usize>) -> Self {
        let hash = |row: usize| {
            let text = id_of(table, columns, row);
            if is_missing(&text) { NO_ID } else { hash_of(&*text) }
        };
        Self { hashes: rows.map(hash).collect(), are_row_numbers: is_running(&table.columns[columns[0]]) }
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
        // Weights of 1 must change nothing, and a weight of 0 only leaves its row out.
        let is_used = |&(row, _): &(usize, &f64)| !skipped.is_excluded(row);
        let used = || values.iter().enumerate().filter(is_used).map(|(_, &value)| value);
        if role == Role::Weight && used().all(|value| value == 1.0) {
            continue;
        }
        let are_counts =
            role == Role::Count || used().all(|value| value == 1.0 || value == 0.0 || value.is_nan());
        let times =
            |counts: Weights| Rc::new(counts.values.iter().zip(&*values).map(|(a, b)| a * b).collect());
        product = Some(Weights { values: product.map(times).unwrap_or(values), are_counts });
    }
    Ok(product)
}
