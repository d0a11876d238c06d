//! This module reads a column's cells as labels, so that `Yes` and `yes` are one value.

use std::collections::HashMap;

use super::cell::{is_missing_label, is_number, label_key};
use super::column::{Column, Distinct};
use super::names::positive_of;
use crate::stats::blocks::in_blocks;

#[derive(Default)]
pub struct Keyed<'a> {
    /// The keys are in order of first appearance.
    pub keys: Vec<String>,
    cells: Distinct<'a>,
    of_code: Vec<Option<usize>>,
    rows: usize,
}

impl<'a> Keyed<'a> {
    pub fn of(column: &'a Column) -> Self {
        Self::keeping(column, &[])
    }

    /// The user has named the values in `kept`, so they are not missing, whatever they look like.
    pub fn keeping(column: &'a Column, kept: &[String]) -> Self {
        let cells = column.distinct();
        let mut kept = Vec::from_iter(kept.iter().map(|word| label_key(word)));
        kept.extend(is_none_a_word(&cells.texts).then(|| "none".into()));
        let (mut keys, mut places) = (Vec::new(), HashMap::new());
        let mut place = |text: &String| {
            let key = label_key(text);
            (!is_missing_label(text) || kept.contains(&key)).then(|| {
                *places.entry(key).or_insert_with_key(|key| {
                    keys.push(key.clone());
                    keys.len() - 1
                })
            })
        };
        let of_code = cells.texts.iter().map(&mut place).collect();
        Self { keys, cells, of_code, rows: column.len() }
    }

    /// Returns the index of a row's key, or `None` if the cell is missing.
    #[inline]
    pub fn at(&self, row: usize) -> Option<usize> {
        *self.of_code.get(self.code(row))?
    }

    /// Returns the index of a row's text among the column's distinct texts.
    #[inline]
    pub fn code(&self, row: usize) -> usize {
        self.cells.code(row)
    }

    /// Returns each row's value, given one for each key and one for a missing cell.
    pub fn map<T: Copy>(&self, of_key: impl Fn(&str) -> T, missing: T) -> Vec<T> {
        let of_code =
            Vec::from_iter(self.of_code.iter().map(|key| key.map_or(missing, |key| of_key(&self.keys[key]))));
        in_blocks(self.rows, Vec::with_capacity(self.rows), |mut values, block| {
            values.extend(block.map(|row| of_code[self.code(row)]));
            values
        })
    }

    /// Returns the number of rows with each key.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.keys.len()];
        for (key, size) in self.of_code.iter().zip(self.cells.sizes()) {
            key.iter().for_each(|&key| sizes[key] += size);
        }
        sizes
    }

    /// Returns the other column's key for each of these keys, if rows with the same key here always agree there.
    pub fn determines(&self, other: &Self) -> Option<Vec<usize>> {
        let mut found = vec![None; self.keys.len()];
        let agree = (0..self.rows).all(|row| match (self.at(row), other.at(row)) {
            (Some(own), Some(theirs)) => *found[own].get_or_insert(theirs) == theirs,
            (own, theirs) => own == theirs,
        });
        agree.then(|| found.into_iter().flatten().collect())
    }

    /// Returns the other column's key for each of these keys, if the two columns divide the rows in the same way.
    pub fn translation(&self, other: &Self) -> Option<Vec<usize>> {
        (self.keys.len() == other.keys.len()).then(|| self.determines(other))?
    }
}

/// Among words, "None" is a word too. Beside numbers, or a whole pair such as True and False, it is Python's null.
fn is_none_a_word(texts: &[String]) -> bool {
    if !texts.iter().any(|text| text.eq_ignore_ascii_case("none")) {
        return false;
    }
    let mut keys =
        Vec::from_iter(texts.iter().filter(|text| !is_missing_label(text)).map(|text| label_key(text)));
    keys.sort_unstable();
    keys.dedup();
    let is_pair = matches!(&keys[..], [a, b] if positive_of([a, b]).is_some());
    !is_pair && keys.iter().any(|key| !is_number(key) && !["true", "false"].contains(&key.as_str()))
}
