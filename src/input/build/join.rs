//! This module joins a file of scores to the file that holds the true labels.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::cases::id_of;
use crate::input::choices::Role;
use crate::input::column::Column;
use crate::input::error::InputError;
use crate::input::limits;
use crate::input::lookup::full_name;
use crate::input::profile::{holds_codes, is_running, looks_unique};
use crate::input::question::Question;
use crate::input::reading::FileReading;
use crate::input::reason::Reason;
use crate::input::table::Table;
use crate::input::warning::{Warning, WarningCode};
use crate::stats::blocks::in_blocks;
use crate::stats::order;
use crate::text::words::{counted, quoted};

type Side<'a> = (&'a Table, &'a FileReading);

const SAME_ORDER: (&str, Role) = ("The rows are in the same order", Role::Unused);

/// Returns each score row's label row. `groups` lists each stacked model's rows, in which IDs must be unique.
pub fn truth_rows(
    scores: Side,
    groups: &[Vec<u32>],
    truth: Side,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Option<u32>>, InputError> {
    let mut found = vec![None; scores.0.rows];
    if !have_keys(scores, truth)? {
        for rows in groups {
            if rows.len() != truth.0.rows || scores.0.ragged_count + truth.0.ragged_count > 0 {
                let (own, other) = (counted(rows.len(), "row"), counted(truth.0.rows, "row"));
                let message = format!(
                    "{} has {own} of scores and {} has {other} of labels, and there are no IDs to match them.",
                    scores.0.name, truth.0.name
                );
                return Err(InputError::new(message).advice("Add a column named id to both files."));
            }
            rows.iter().enumerate().for_each(|(at, &row)| found[row as usize] = Some(at as u32));
        }
        check_codes(scores, truth)?;
        let message = format!(
            "{} and {} have no IDs, so their rows were matched in order.",
            scores.0.name, truth.0.name
        );
        warnings.push(Warning::new(WarningCode::MatchedByPosition, message));
        return Ok(found);
    }
    let own_id = |row: usize| id_of(scores.0, &scores.1.key, row);
    let truth_id = |row: usize| id_of(truth.0, &truth.1.key, row);
    let labelled = SortedIds::new(truth, &Vec::from_iter(0..truth.0.rows as u32))?;
    for rows in groups {
        // Sorted hashes are merged in order, which is far faster than jumping about in a hash table.
        let own = SortedIds::new(scores, rows)?;
        in_blocks(own.keys.len(), 0, |mut from, block| {
            for &key in &own.keys[block] {
                from += labelled.keys[from..].iter().take_while(|&&other| other < key & !PLACE).count();
                let mut near = labelled.keys[from..].iter().take_while(|&&other| other <= key | PLACE);
                let partner = near.find(|&&other| labelled.check(other) == own.check(key));
                found[rows[(key & PLACE) as usize] as usize] = partner.map(|other| (other & PLACE) as u32);
            }
            from
        });
    }
    if found.iter().all(Option::is_none) {
        return Err(no_shared_id((scores.0, &own_id(0)), (truth.0, &truth_id(0)))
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
    fn new(side: Side, rows: &[u32]) -> Result<Self, InputError> {
        let hashers = [1, 2].map(FixedState::with_seed);
        let (mut keys, mut checks) = (Vec::with_capacity(rows.len()), Vec::with_capacity(rows.len()));
        in_blocks(rows.len(), (), |(), block| {
            for at in block {
                let id = id_of(side.0, &side.1.key, rows[at] as usize);
                keys.extend((!id.is_empty()).then(|| hashers[0].hash_one(&id) & !PLACE | at as u64));
                checks.push(hashers[1].hash_one(&id));
            }
        });
        let ids = Self { keys: order::sorted(keys.len(), |at| Some((keys[at], false))).0, checks };
        let repeats =
            ids.keys.chunk_by(|a, b| a | PLACE == b | PLACE).filter(|near| near.len() > 1).filter_map(
                |near| {
                    let mut seen = HashSet::new();
                    near.iter().find(|&&key| !seen.insert(ids.check(key))).map(|key| key & PLACE)
                },
            );
        let first = repeats.min();
        first.map_or(Ok(ids), |at| Err(repeated(side, rows[at as usize] as usize)))
    }

    fn check(&self, key: u64) -> u64 {
        self.checks[(key & PLACE) as usize]
    }
}

/// Codes in both files, such as `K17` and `K17.jpg`, are ids that are written differently. They must bear the order out.
fn check_codes(scores: Side, truth: Side) -> Result<(), InputError> {
    let codes = |(table, file): Side| {
        let is_code = |at: usize| holds_codes(&table.columns[at]) && looks_unique(&[&table.columns[at]]);
        file.with_reason(Reason::NoRole).find(|&at| is_code(at))
    };
    let Some((at, other)) = codes(scores).zip(codes(truth)) else { return Ok(()) };
    let (own, other) = (&scores.0.columns[at], &truth.0.columns[other]);
    let mut pairs = (0..own.len().min(other.len())).map(|row| (own.text(row), other.text(row)));
    let Some((own, other)) = pairs.find(|(a, b)| !a.contains(&**b) && !b.contains(&**a)) else {
        return Ok(());
    };
    Err(no_shared_id((scores.0, &own), (truth.0, &other))
        .advice(
            "Write them the same way in both files or, if the rows are in the same order, leave them unused.",
        )
        .asking(Question::of_roles(full_name(scores.0, at), &[SAME_ORDER])))
}

fn no_shared_id((scores, own): (&Table, &str), (truth, other): (&Table, &str)) -> InputError {
    let (own, other) = (quoted(own), quoted(other));
    InputError::new(format!(
        "No ID in {} (such as {own}) is in {} (such as {other}).",
        scores.name, truth.name
    ))
}

fn repeated((table, file): Side, row: usize) -> InputError {
    let id = quoted(&id_of(table, &file.key, row));
    let error = InputError::new(format!("The ID {id} is repeated, so the files cannot be joined."));
    error
        .advice("Keep one row for each ID.")
        .in_column(&table.columns[file.key[0]].name)
        .within(&table.place(row))
}

/// Returns whether both tables have a key. If neither has one, their rows can only be matched by position.
fn have_keys(scores: Side, truth: Side) -> Result<bool, InputError> {
    let message =
        format!("It is not clear how the rows of {} match those of {}.", scores.0.name, truth.0.name);
    let [own_index, other_index] = [scores, truth]
        .map(|(table, file)| Some(&table.columns[file.with_reason(Reason::RowNumber).next()?]));
    let indexes = own_index.zip(other_index);
    let differ = |(a, b): &(&Column, &Column)| {
        a.len() != b.len() || (0..a.len()).any(|row| a.text(row) != b.text(row))
    };
    let as_id = ("The index is an ID", Role::Id);
    let (advice, question) = match ([scores, truth].map(|side| side.1.key.len()), indexes.filter(differ)) {
        ([own, other], _) if own == other && own > 0 => return Ok(true),
        ([0, 0], None) => return Ok(false),
        ([0, 0], Some((own, other))) if own.len() == other.len() => {
            let values = |column: &Column| {
                HashSet::<_>::from_iter((0..own.len()).map(|row| column.text(row).into_owned()))
            };
            // A new data frame counts its rows afresh, and those numbers say nothing of the other file's cases.
            let (advice, roles) = match (is_running(own) || is_running(other)) && values(own) != values(other)
            {
                true => (
                    "Their indexes hold different values. Are the rows in the same order?",
                    &[SAME_ORDER][..],
                ),
                false => (
                    "Is the index an ID in both files, or are the rows in the same order?",
                    &[as_id, SAME_ORDER][..],
                ),
            };
            (advice, Question::of_roles(own.name.clone(), roles))
        }
        (_, Some((own, _))) => {
            ("Which column is the ID in both files?", Question::of_roles(own.name.clone(), &[as_id]))
        }
        ([own, _], None) => {
            let (table, file) = if own > 0 { scores } else { truth };
            let advice =
                "Only one file has IDs. Add them to the other file, unless the rows are in the same order.";
            (advice, Question::of_roles(full_name(table, file.key[0]), &[SAME_ORDER]))
        }
    };
    Err(InputError::new(message).advice(advice).asking(question))
}
