//! This module numbers the clusters of a column of IDs.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::cell::is_missing;
use super::column::Column;
use crate::stats::blocks::in_blocks;
use crate::stats::order;

/// A row without an ID has this hash.
pub const NO_ID: u64 = 0;

#[derive(Clone)]
pub struct Clusters {
    /// Clusters are numbered from 0. A row without an ID is a cluster of its own.
    pub of_row: Rc<Vec<u32>>,
    /// Each cluster has the hash of its ID, which is the same in every file and for any order of the rows.
    pub hashes: Rc<Vec<u64>>,
}

pub fn hash_of(id: &str) -> u64 {
    FixedState::default().hash_one(id)
}

fn hashes_of(column: &Column) -> Vec<u64> {
    in_blocks(column.len(), Vec::with_capacity(column.len()), |mut hashes, rows| {
        hashes.extend(rows.map(|row| hash_of(&column.text(row))));
        hashes
    })
}

impl Clusters {
    pub fn of(column: &Column) -> Self {
        Self::numbering(column, &hashes_of(column))
    }

    /// Returns `None` if all the cells differ. A sort shows that faster than a hash table does.
    pub fn if_repeated(column: &Column) -> Option<Self> {
        let hashes = hashes_of(column);
        let has_repeats = |rows: usize| {
            let sorted = order::sorted(rows, |row| Some((hashes[row], false))).0;
            sorted.windows(2).any(|pair| pair[0] == pair[1])
        };
        let is_repeated = has_repeats(hashes.len().min(20_000)) || has_repeats(hashes.len());
        is_repeated.then(|| Self::numbering(column, &hashes))
    }

    fn numbering(column: &Column, of_cells: &[u64]) -> Self {
        let (mut numbers, mut hashes) = (HashMap::<u64, u32>::default(), Vec::new());
        let of_row = in_blocks(of_cells.len(), Vec::with_capacity(of_cells.len()), |mut of_row, rows| {
            of_row.extend(rows.map(|row| {
                let (hash, next) = (of_cells[row], hashes.len() as u32);
                numbers.get(&hash).copied().unwrap_or_else(|| {
                    let has_id = !is_missing(&column.text(row));
                    numbers.extend(has_id.then_some((hash, next)));
                    hashes.push(if has_id { hash } else { NO_ID });
                    next
                })
            }));
            of_row
        });
        Self { of_row: of_row.into(), hashes: hashes.into() }
    }

    pub fn count(&self) -> usize {
        self.hashes.len()
    }

    pub fn at(&self, row: usize) -> usize {
        self.of_row[row] as usize
    }

    /// Returns the clusters of some rows. They are numbered again, so that a small part takes little memory.
    pub fn picked(&self, rows: impl Iterator<Item = usize>) -> Self {
        let (mut numbers, mut hashes) = (HashMap::default(), Vec::new());
        let number = |row: usize| {
            *numbers.entry(self.of_row[row]).or_insert_with(|| {
                hashes.push(self.hashes[self.at(row)]);
                hashes.len() as u32 - 1
            })
        };
        Self { of_row: Vec::from_iter(rows.map(number)).into(), hashes: hashes.into() }
    }

    /// Returns whether the rows of each cluster have one value. A row without a value agrees with any.
    pub fn determine(&self, value: impl Fn(usize) -> Option<usize>) -> bool {
        let mut found = vec![None; self.count()];
        (0..self.of_row.len())
            .all(|row| value(row).is_none_or(|value| *found[self.at(row)].get_or_insert(value) == value))
    }

    /// Returns whether each of these clusters lies within one of the others.
    pub fn are_nested_in(&self, outer: &Self) -> bool {
        self.determine(|row| Some(outer.at(row)).filter(|&cluster| outer.hashes[cluster] != NO_ID))
    }
}
