//! This module numbers the clusters of a column of IDs.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use twox_hash::XxHash64;

use super::cell::is_missing;
use super::column::{Column, Store};
use crate::stats::blocks::in_blocks;
use crate::stats::order;

/// A row without an ID has this hash.
pub const NO_ID: u64 = 0;

#[derive(Clone)]
pub struct Clusters {
    /// Clusters are numbered from 0. A row without an ID is a cluster of its own.
    pub of_row: Rc<Vec<u32>>,
    /// Each cluster has the hash of its ID, which is the same in every file, for any order of the rows and on every platform.
    pub hashes: Rc<Vec<u64>>,
}

pub fn hash_of(id: &str) -> u64 {
    XxHash64::oneshot(0, id.as_bytes())
}

fn hashes_of(column: &Column, rows: Range<usize>) -> Vec<u64> {
    match &column.store {
        Store::Texts(texts) => rows.map(|row| hash_of(texts.get(row))).collect(),
        _ => rows.map(|row| hash_of(&column.text(row))).collect(),
    }
}

impl Clusters {
    pub fn of(column: &Column) -> Self {
        let (mut numbers, mut hashes) = (HashMap::<u64, u32>::default(), Vec::new());
        let of_row = in_blocks(column.len(), Vec::with_capacity(column.len()), |mut of_row, rows| {
            let of_cells = hashes_of(column, rows);
            // The rows of a cluster often stand together, and then need only one look in the table.
            let runs = || of_cells.chunk_by(|a, b| a == b);
            // The known IDs have a short loop of their own, in which the CPU can look up many at once.
            let known = Vec::from_iter(runs().map(|run| numbers.get(&run[0]).copied()));
            for (run, known) in runs().zip(known) {
                let next = hashes.len() as u32;
                if known.is_none() && is_missing(&column.text(of_row.len())) {
                    of_row.extend((next..).take(run.len()));
                    hashes.extend(run.iter().map(|_| NO_ID));
                } else {
                    let number = known.unwrap_or_else(|| *numbers.entry(run[0]).or_insert(next));
                    of_row.extend(run.iter().map(|_| number));
                    hashes.extend((number == next).then_some(run[0]));
                }
            }
            of_row
        });
        Self { of_row: of_row.into(), hashes: hashes.into() }
    }

    /// Returns `None` if all the cells differ. A sort shows that faster than a hash table does.
    pub fn if_repeated(column: &Column) -> Option<Self> {
        let has_repeats = |rows: usize| {
            let hashes = in_blocks(rows, Vec::with_capacity(rows), |mut hashes, block| {
                hashes.extend(hashes_of(column, block));
                hashes
            });
            let sorted = order::sorted(rows, |row| Some((hashes[row], false))).0;
            sorted.windows(2).any(|pair| pair[0] == pair[1])
        };
        (has_repeats(column.len().min(20_000)) || has_repeats(column.len())).then(|| Self::of(column))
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
