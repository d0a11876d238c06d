//! This module joins a file of scores to the file that holds the true labels.

use std::collections::{HashMap, HashSet};

use super::choices::Role;
use super::roles::Roles;
use crate::input::column::Column;
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::table::Table;
use crate::text::words::{counted, quoted};

type Side<'a> = (&'a Table, &'a Roles);

/// Returns each score row's label row. `groups` lists each stacked model's rows, in which IDs must be unique.
pub fn truth_rows(
    scores: Side,
    groups: &[Vec<u32>],
    truth: Side,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Option<u32>>, InputError> {
    let mut found = vec![None; scores.0.rows];
    let Some((own_ids, truth_ids)) = id_columns(scores, truth)? else {
        for rows in groups {
            if rows.len() != truth.0.rows || scores.0.ragged_count + truth.0.ragged_count > 0 {
                let (own, other) = (counted(rows.len(), "row"), counted(truth.0.rows, "row"));
                let message = format!(
                    "{} has {own} of scores and {} has {other} of labels, with no ids to match them by.",
                    scores.0.name, truth.0.name
                );
                return Err(InputError::new(message).advice("Add a column named id to both files."));
            }
            rows.iter().enumerate().for_each(|(at, &row)| found[row as usize] = Some(at as u32));
        }
        let message = format!(
            "{} and {} have no ids, so their rows were matched in order.",
            scores.0.name, truth.0.name
        );
        warnings.push(Warning::new("matched_by_position", message));
        return Ok(found);
    };
    let mut by_id = HashMap::with_capacity(truth.0.rows);
    for row in (0..truth.0.rows).filter(|&row| !truth_ids.text(row).is_empty()) {
        if by_id.insert(truth_ids.text(row), row as u32).is_some() {
            return Err(repeated(truth.0, truth_ids, row));
        }
    }
    for rows in groups {
        let mut seen = HashSet::with_capacity(rows.len());
        for row in rows.iter().map(|&row| row as usize).filter(|&row| !own_ids.text(row).is_empty()) {
            found[row] = by_id.get(&own_ids.text(row)).copied();
            if !seen.insert(own_ids.text(row)) {
                return Err(repeated(scores.0, own_ids, row));
            }
        }
    }
    if found.iter().all(Option::is_none) {
        let (own, other) = (quoted(&own_ids.text(0)), quoted(&truth_ids.text(0)));
        let message =
            format!("No id in {} (such as {own}) is in {} (such as {other}).", scores.0.name, truth.0.name);
        return Err(
            InputError::new(message).advice("Ids are compared as text, so write them alike in both files.")
        );
    }
    Ok(found)
}

fn repeated(table: &Table, ids: &Column, row: usize) -> InputError {
    InputError::new(format!(
        "The id {} comes a second time, so the files cannot be joined.",
        quoted(&ids.text(row))
    ))
    .advice("Keep one row for each id.")
    .in_column(&ids.name)
    .within(&table.place(row))
}

/// Returns the ID column of each table, or `None` if the rows can only be matched by position.
fn id_columns<'a>(scores: Side<'a>, truth: Side<'a>) -> Result<Option<(&'a Column, &'a Column)>, InputError> {
    let of = |(table, _): Side<'a>, column: Option<usize>| column.map(|column| &table.columns[column]);
    let ids = (of(scores, scores.1.column(Role::Id)), of(truth, truth.1.column(Role::Id)));
    let shared: Vec<(&Column, &Column)> = (scores.0.columns.iter().zip(&scores.1.of_column))
        .filter(|(own, role)| matches!(role, Role::Unused | Role::Id) && own.name != "column 1")
        .filter_map(|(own, _)| Some((own, truth.0.columns.iter().find(|other| other.name == own.name)?)))
        .filter(|(_, other)| other.distinct().texts.len() == truth.0.rows)
        .collect();
    let indexes = of(scores, scores.1.index).zip(of(truth, truth.1.index));
    let indexes_differ = indexes
        .is_some_and(|(a, b)| a.len() != b.len() || (0..a.len()).any(|row| a.text(row) != b.text(row)));
    match (ids, &shared[..]) {
        ((Some(own), Some(other)), _) => Ok(Some((own, other))),
        (_, [pair]) => Ok(Some(*pair)),
        ((None, None), []) if !indexes_differ => Ok(None),
        _ => {
            let candidates = shared.iter().chain(&indexes).map(|(own, _)| own.name.clone()).collect();
            let message =
                format!("It is not clear how the rows of {} match those of {}.", scores.0.name, truth.0.name);
            Err(InputError::new(message)
                .advice("Which column is the id in both?")
                .remedy(Remedy::Id(candidates)))
        }
    }
}
