//! This module joins a file of scores to the file that holds the true labels.

use std::borrow::Cow;
use std::collections::HashSet;

use twox_hash::XxHash64;

use super::cases::id_of;
use crate::input::clusters::of_cells;
use crate::input::prelude::*;
use crate::input::profile::{holds_codes, is_running, looks_unique};
use crate::input::reason::Reason;
use crate::stats::blocks::{in_blocks, prefetch};
use crate::stats::order;

/// A side is one of the two files that are joined.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub table: &'a Table,
    pub file: &'a FileReading,
}

impl<'a> Side<'a> {
    fn id(self, row: usize) -> Cow<'a, str> {
        id_of(self.table, &self.file.key, row)
    }

    /// Returns two hashes for each of some rows, if it has an ID. The rows must ascend.
    fn hashes(self, rows: &[u32]) -> Vec<Option<[u64; 2]>> {
        let both = |id: &[u8]| (!id.is_empty()).then(|| [XxHash64::oneshot(1, id), XxHash64::oneshot(2, id)]);
        match (&self.file.key[..], rows) {
            (&[only], &[first, .., last]) if (last - first) as usize + 1 == rows.len() => {
                of_cells(&self.table.columns[only], first as usize..last as usize + 1, both)
            }
            _ => rows.iter().map(|&row| both(self.id(row as usize).as_bytes())).collect(),
        }
    }
}

const SAME_ORDER: (&str, Role) = ("The rows are in the same order", Role::Unused);

/// Returns each score row's label row. `groups` lists each stacked model's rows, in which IDs must be unique.
pub fn truth_rows(
    scores: Side,
    groups: &[Vec<u32>],
    truth: Side,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Option<u32>>> {
    let mut found = vec![None; scores.table.rows];
    let (own_name, other_name) = (&scores.table.name, &truth.table.name);
    if !have_keys(scores, truth)? {
        for rows in groups {
            if rows.len() != truth.table.rows || scores.table.ragged_count + truth.table.ragged_count > 0 {
                let own = format!("{own_name} has {} of scores", counted(rows.len(), "row"));
                let other = format!("{other_name} has {} of labels", counted(truth.table.rows, "row"));
                let message = format!("{own} and {other}, and there are no IDs to match them.");
                return Err(InputError::new(message).advice("Add a column named id to both files."));
            }
            rows.iter().enumerate().for_each(|(at, &row)| found[row as usize] = Some(at as u32));
        }
        check_codes(scores, truth)?;
        let message =
            format!("{own_name} and {other_name} have no IDs, so their rows were matched in order.");
        warnings.push(Warning::new(WarningCode::MatchedByPosition, message));
        return Ok(found);
    }
    let labelled = SortedIds::new(truth, &Vec::from_iter(0..truth.table.rows as u32))?;
    for rows in groups {
        // Sorted hashes are merged in order, which is far faster than jumping about in a hash table.
        let own = SortedIds::new(scores, rows)?;
        let mut merge = |mut from: usize, keys: &[u64]| {
            let starts = Vec::from_iter(keys.iter().map(|key| {
                from += labelled.keys[from..].iter().take_while(|&&other| other < key & !PLACE).count();
                from
            }));
            prefetch(keys.iter().map(|&key| own.check(key) as u32 ^ rows[(key & PLACE) as usize]));
            prefetch(labelled.keys[starts[0]..from].iter().map(|&key| labelled.check(key) as u32));
            for (&key, from) in keys.iter().zip(starts) {
                let mut near = labelled.keys[from..].iter().take_while(|&&other| other <= key | PLACE);
                let partner = near.find(|&&other| labelled.check(other) == own.check(key));
                found[rows[(key & PLACE) as usize] as usize] = partner.map(|other| (other & PLACE) as u32);
            }
            from
        };
        in_blocks(own.keys.len(), 0, |from, block| own.keys[block].chunks(512).fold(from, &mut merge));
    }
    if found.iter().all(Option::is_none) {
        return Err(no_shared_id(scores, &scores.id(0), truth, &truth.id(0))
            .advice("IDs are compared as text, so write them the same way in both files."));
    }
    Ok(found)
}

/// The lowest bits of a key hold a place in the list of rows.
const PLACE: u64 = limits::SCORES.next_power_of_two() as u64 - 1;

/// Two hashes stand for an ID. They have about 100 bits together, so two IDs never share both in practice.
struct SortedIds {
    keys: Vec<u64>,
    checks: Vec<u64>,
}

impl SortedIds {
    /// Leaves out the rows without an ID, and refuses an ID that is repeated.
    fn new(side: Side, rows: &[u32]) -> Result<Self> {
        let (mut keys, mut checks) = (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len()));
        in_blocks(rows.len(), (), |(), block| {
            for (at, hashes) in block.clone().zip(side.hashes(&rows[block])) {
                if let Some([key, _]) = hashes {
                    keys.push(key & !PLACE | at as u64);
                }
                checks.push(hashes.map_or(0, |[_, check]| check));
            }
        });
        let ids = Self { keys: order::sorted(&keys), checks };
        let first_repeat = |near: &[u64]| {
            let mut seen = HashSet::new();
            near.iter().find(|&&key| !seen.insert(ids.check(key))).map(|key| key & PLACE)
        };
        let first = ids.runs().into_iter().filter_map(first_repeat).min();
        first.map_or(Ok(ids), |at| Err(repeated(side, rows[at as usize] as usize)))
    }

    /// Returns each run of several keys with the same first hash.
    fn runs(&self) -> Vec<&[u64]> {
        let (keys, mut runs) = (&self.keys, Vec::new());
        let is_like_next = |at: usize| keys.get(at + 1).is_some_and(|next| next | PLACE == keys[at] | PLACE);
        in_blocks(keys.len(), (), |(), block| {
            for start in block.filter(|&at| is_like_next(at) && (at == 0 || !is_like_next(at - 1))) {
                runs.push(&keys[start..=(start..).find(|&at| !is_like_next(at)).unwrap_or(start)]);
            }
        });
        runs
    }

    fn check(&self, key: u64) -> u64 {
        self.checks[(key & PLACE) as usize]
    }
}

/// Codes in both files, such as `K17` and `K17.jpg`, are IDs that are written differently. Their order must agree.
fn check_codes(scores: Side, truth: Side) -> Result<()> {
    let codes = |Side { table, file }: Side| {
        let is_code = |at: usize| holds_codes(&table.columns[at]) && looks_unique(&[&table.columns[at]]);
        file.with_reason(Reason::NoRole).find(|&at| is_code(at))
    };
    let Some((at, other)) = codes(scores).zip(codes(truth)) else { return Ok(()) };
    let (own, other) = (&scores.table.columns[at], &truth.table.columns[other]);
    let mut pairs = own.texts().zip(other.texts());
    let Some((own, other)) = pairs.find(|(a, b)| !a.contains(&**b) && !b.contains(&**a)) else {
        return Ok(());
    };
    let advice =
        "Write them the same way in both files or, if the rows are in the same order, leave them unused.";
    let question = Question::of_roles(full_name(scores.table, at), &[SAME_ORDER]);
    Err(no_shared_id(scores, &own, truth, &other).advice(advice).asking(question))
}

fn no_shared_id(scores: Side, own_id: &str, truth: Side, other_id: &str) -> InputError {
    let example = |side: Side, id| format!("{} (such as {})", side.table.name, quoted(id));
    InputError::new(format!("No ID in {} is in {}.", example(scores, own_id), example(truth, other_id)))
}

fn repeated(side @ Side { table, file }: Side, row: usize) -> InputError {
    InputError::new(format!("The ID {} is repeated, so the files cannot be joined.", quoted(&side.id(row))))
        .advice("Keep one row for each ID.")
        .in_column(&table.columns[file.key[0]].name)
        .within(&table.place(row))
}

/// Returns whether both tables have a key. If neither has one, their rows can only be matched by position.
fn have_keys(scores: Side, truth: Side) -> Result<bool> {
    let message =
        format!("It is not clear how the rows of {} match those of {}.", scores.table.name, truth.table.name);
    let ask = |advice: &str, column: &str, roles: &[_]| {
        Err(InputError::ask(&message, advice, Question::of_roles(column.into(), roles)))
    };
    let [own_index, other_index] = [scores, truth]
        .map(|Side { table, file }| Some(&table.columns[file.with_reason(Reason::RowNumber).next()?]));
    let differing_indexes = own_index.zip(other_index).filter(|(own, other)| own.texts().ne(other.texts()));
    let as_id = ("The index is an ID", Role::Id);
    match ([scores, truth].map(|side| side.file.key.len()), differing_indexes) {
        ([own, other], _) if own == other && own > 0 => Ok(true),
        ([0, 0], None) => Ok(false),
        ([0, 0], Some((own, other))) if own.len() == other.len() => {
            // A new data frame counts its rows afresh, and those numbers say nothing of the other file's cases.
            let is_counted_afresh = (is_running(own) || is_running(other))
                && HashSet::<_>::from_iter(own.texts()) != HashSet::from_iter(other.texts());
            if is_counted_afresh {
                let advice = "Their indexes hold different values. Are the rows in the same order?";
                return ask(advice, &own.name, &[SAME_ORDER]);
            }
            let advice = "Is the index an ID in both files, or are the rows in the same order?";
            ask(advice, &own.name, &[as_id, SAME_ORDER])
        }
        (_, Some((own, _))) => ask("Which column is the ID in both files?", &own.name, &[as_id]),
        ([own, _], None) => {
            let Side { table, file } = if own > 0 { scores } else { truth };
            let advice =
                "Only one file has IDs. Add them to the other file, unless the rows are in the same order.";
            ask(advice, &full_name(table, file.key[0]), &[SAME_ORDER])
        }
    }
}
