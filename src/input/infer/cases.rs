//! This module holds the true classes, weights, folds and IDs of the rows that a model is evaluated on.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use super::choices::{Choices, Role};
use super::numeric;
use super::roles::Roles;
use super::skipped_rows::SkippedRows;
use crate::input::column::Column;
use crate::input::error::{InputError, Warning};
use crate::input::table::Table;
use crate::text::decimal;
use crate::text::words::quoted;

/// Models that share one `Cases` value were scored on the same rows.
#[derive(Default)]
pub struct Cases {
    pub classes: Vec<u8>,
    pub weights: Option<Weights>,
    pub folds: Option<Folds>,
    pub ids: Option<Ids>,
    /// If the table stacks several models, this list gives each case's row in the table.
    pub rows: Option<Vec<u32>>,
}

#[derive(Clone)]
pub struct Folds {
    /// The names are in order of first appearance.
    pub names: Rc<[String]>,
    pub of_case: Vec<u32>,
}

impl Folds {
    pub fn new(column: &Column, rows: impl Iterator<Item = usize>) -> Self {
        let distinct = column.distinct();
        let names = distinct.texts.iter().map(|name| if name.is_empty() { "no fold" } else { name }.into());
        Self { names: names.collect(), of_case: rows.map(|row| distinct.code(row) as u32).collect() }
    }
}

pub struct Ids {
    pub column: usize,
    /// Each ID is stored as a 64-bit hash to save memory. A missing ID is [`Ids::MISSING`].
    pub hashes: Vec<u64>,
    pub repeats: usize,
}

impl Ids {
    pub const MISSING: u64 = 0;

    pub fn new(table: &Table, column: usize, rows: impl Iterator<Item = usize>) -> Self {
        let hash = |row: usize| {
            let (text, mut hasher) = (table.columns[column].text(row), DefaultHasher::new());
            hasher.write(text.as_bytes());
            if crate::input::cell::is_missing(&text) { Self::MISSING } else { hasher.finish() }
        };
        let hashes: Vec<u64> = rows.map(hash).collect();
        let mut sorted = hashes.clone();
        sorted.sort_unstable();
        let repeats = sorted.windows(2).filter(|pair| pair[0] == pair[1] && pair[0] != Self::MISSING).count();
        Self { column, hashes, repeats }
    }
}

#[derive(Clone)]
pub struct Weights {
    pub values: Rc<Vec<f64>>,
    /// A count says how many cases a row represents. Confidence intervals stay valid with counts.
    pub are_counts: bool,
}

/// Returns the product of the count and weight columns. A missing value gives NaN.
pub fn weights(
    table: &Table,
    roles: &Roles,
    choices: &Choices,
    skipped: &mut SkippedRows,
) -> Result<Option<Weights>, InputError> {
    let mut product: Option<Weights> = None;
    for (role, noun) in [(Role::Count, "count"), (Role::Weight, "weight")] {
        let Some(at) = roles.column(role) else { continue };
        let (column, values) = (&table.columns[at], numeric::read(table, at, choices, skipped)?);
        for (row, &value) in values.iter().enumerate() {
            let fault = match value {
                ..0.0 => "is negative",
                1e15.. => "is too large",
                _ if role == Role::Count && value.fract() > 0.0 => "is not a whole number",
                _ if value > 0.0 && value < 1e-60 => "is too small",
                _ => continue,
            };
            let range = if role == Role::Count {
                "a whole number from 0 to 1e15"
            } else {
                "0, or from 1e-60 to 1e15"
            };
            return Err(skipped.cell_error(row, column, fault).advice(format!("A {noun} must be {range}.")));
        }
        let is_guess = !choices.roles.iter().any(|chosen| chosen.role == Role::Weight);
        if role == Role::Weight && is_guess && values.iter().all(|value| *value >= 2.0 || value.is_nan()) {
            let message = format!(
                "Each row counts as much as its {}. If that column is a measurement, such as body weight, give it another role.",
                quoted(&column.name)
            );
            skipped.warnings.push(Warning::new("weight_guessed", message));
        }
        product = times(product, Some(Weights { values, are_counts: role == Role::Count }));
    }
    Ok(product)
}

fn times(a: Option<Weights>, b: Option<Weights>) -> Option<Weights> {
    let (Some(a), Some(b)) = (&a, &b) else { return a.or(b) };
    Some(Weights {
        values: Rc::new(a.values.iter().zip(b.values.iter()).map(|(a, b)| a * b).collect()),
        are_counts: false,
    })
}

/// Returns the name and rows of each model in a long-format (stacked) table, in order of first appearance.
pub fn stacks(table: &Table, roles: &Roles) -> Vec<(String, Vec<u32>)> {
    let columns: Vec<_> =
        roles.columns(Role::Model).map(|at| (&table.columns[at], table.columns[at].distinct())).collect();
    let mut stacks: Vec<(String, Vec<u32>)> = Vec::new();
    let mut seen: HashMap<Vec<usize>, usize> = HashMap::new();
    let mut key = Vec::new();
    for row in (0..table.rows).filter(|_| !columns.is_empty()) {
        key.clear();
        key.extend(columns.iter().map(|(_, distinct)| distinct.code(row)));
        let at = seen.get(&key).copied().unwrap_or_else(|| {
            let parts = columns.iter().map(|(column, _)| match column.text(row) {
                text if text.is_empty() || decimal::parse(&*text).is_some() => {
                    format!("{} {text}", column.name)
                }
                text => text.into(),
            });
            stacks.push((parts.collect::<Vec<_>>().join(", "), Vec::new()));
            seen.insert(key.clone(), stacks.len() - 1);
            stacks.len() - 1
        });
        stacks[at].1.push(row as u32);
    }
    stacks
}

pub fn picked<T: Copy>(all: &[T], rows: &[u32]) -> Vec<T> {
    rows.iter().map(|&row| all[row as usize]).collect()
}
