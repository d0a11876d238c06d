//! This module numbers the clusters of a column of IDs.

use std::ops::Range;
use std::rc::Rc;

use twox_hash::XxHash64;

use super::cell::is_missing;
use super::column::{Column, Store};
use crate::stats::blocks::{in_blocks, prefetch};
use crate::stats::order;
use crate::stats::sample::picked;

/// A row without an ID has this hash.
pub const NO_ID: u64 = 0;

#[derive(Clone)]
pub struct Clusters {
    /// Clusters are numbered from 0. A row without an ID is a cluster of its own.
    pub of_row: Rc<Vec<u32>>,
    /// Each cluster has the hash of its ID, which is the same in every file, for any order of the rows and on every platform.
    pub hashes: Rc<Vec<u64>>,
}

pub fn hash_of(id: impl AsRef<[u8]>) -> u64 {
    XxHash64::oneshot(0, id.as_ref())
}

/// Returns what a function makes of each cell's bytes.
#[inline(always)]
pub fn of_cells<T>(column: &Column, rows: Range<usize>, of_cell: impl Fn(&[u8]) -> T) -> Vec<T> {
    let mut all = Vec::with_capacity(rows.len());
    match &column.store {
        Store::Texts(texts) => texts.visit(rows, |text| all.push(of_cell(text))),
        _ => all.extend(rows.map(|row| of_cell(column.text(row).as_bytes()))),
    }
    all
}

fn hashes_of(column: &Column, rows: Range<usize>) -> Vec<u64> {
    of_cells(column, rows, |id| hash_of(id))
}

/// This table finds a cluster by its hash. Unlike a library's, it can fetch the entries of many hashes ahead.
#[derive(Default)]
struct Numbers {
    /// Each slot has a cluster's number, or [`EMPTY`]. A hash that finds its slot taken tries the next one.
    slots: Vec<u32>,
    hashes: Vec<u64>,
}

const EMPTY: u32 = u32::MAX;

impl Numbers {
    #[inline(always)]
    fn slot_of(&self, hash: u64) -> usize {
        let (mut slot, last) = (hash as usize, self.slots.len() - 1);
        while self.hashes.get(self.slots[slot & last] as usize).is_some_and(|&own| own != hash) {
            slot = slot.wrapping_add(1);
        }
        slot & last
    }

    fn prepare_for(&mut self, coming: &[u64]) {
        let needed = 2 * (self.hashes.len() + coming.len());
        if self.slots.len() < needed {
            self.slots = vec![EMPTY; (2 * needed).next_power_of_two()];
            for number in (0..self.hashes.len()).filter(|&number| self.hashes[number] != NO_ID) {
                let slot = self.slot_of(self.hashes[number]);
                self.slots[slot] = number as u32;
            }
        }
        let numbers = || coming.iter().map(|&hash| self.slots[hash as usize & (self.slots.len() - 1)]);
        prefetch(numbers());
        let last = self.hashes.len().saturating_sub(1);
        prefetch(
            numbers().map(|number| self.hashes.get(last.min(number as usize)).map_or(0, |&hash| hash as u32)),
        );
    }
}

impl Clusters {
    pub fn of(column: &Column) -> Self {
        let mut numbers = Numbers::default();
        let of_row = in_blocks(column.len(), Vec::with_capacity(column.len()), |mut of_row, rows| {
            for hashes in hashes_of(column, rows).chunks(1024) {
                numbers.prepare_for(hashes);
                for &hash in hashes {
                    let slot = numbers.slot_of(hash);
                    let mut number = numbers.slots[slot];
                    if number == EMPTY {
                        let has_id = !is_missing(&column.text(of_row.len()));
                        number = numbers.hashes.len() as u32;
                        numbers.hashes.push(if has_id { hash } else { NO_ID });
                        numbers.slots[slot] = if has_id { number } else { EMPTY };
                    }
                    of_row.push(number);
                }
            }
            of_row
        });
        Self { of_row: of_row.into(), hashes: numbers.hashes.into() }
    }

    /// Returns `None` if all the cells differ. A sort shows that faster than a hash table does.
    pub fn if_repeated(column: &Column) -> Option<Self> {
        let has_repeats = |rows: usize| {
            let hashes = in_blocks(rows, Vec::with_capacity(rows), |mut hashes, block| {
                hashes.extend(hashes_of(column, block));
                hashes
            });
            let sorted = order::sorted(&hashes);
            in_blocks(rows.saturating_sub(1), false, |any, block| {
                block.fold(any, |any, at| any | (sorted[at] == sorted[at + 1]))
            })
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
        let (mut numbers, mut of_row) =
            (vec![EMPTY; self.count()], Vec::from_iter(rows.map(|row| self.of_row[row])));
        let mut held = vec![0; of_row.len()];
        // Every cluster is written, and only a new one is kept, since a branch would be mispredicted.
        let count = in_blocks(of_row.len(), 0, |mut count, block| {
            for cluster in &mut of_row[block] {
                let number = &mut numbers[*cluster as usize];
                (held[count as usize], *number) = (*cluster, count.min(*number));
                (*cluster, count) = (*number, count + u32::from(*number == count));
            }
            count
        });
        Self { of_row: of_row.into(), hashes: picked(&self.hashes, &held[..count as usize]).into() }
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
