//! This module recognises the columns that are neither labels nor scores: row numbers, folds, IDs and the like.

use super::dependence::names_persons;
use super::prelude::*;
use crate::input::lookup::covariate_columns;
use crate::input::profile::is_running;
use crate::input::splits::parts;

pub fn recognise(file: Evidence) -> Proposal {
    let covariates = covariate_columns(file.table, file.choices);
    let is_split = |column: &Profile| column.distinct() <= 30 && parts(&[column.column]).is_some();
    let fold =
        file.free().find(|column| is_fold(column) && !is_split(column)).filter(|_| !file.has(Role::Fold));
    let is_repeat = |column: &&Profile| {
        (column.name.is_repeat() || column.reads_as(&["repeat", "rep"]))
            && !is_fold(column)
            && column.could_be_classes
    };
    let has_folds = fold.is_some() || file.has(Role::Fold);
    let repeat = file.free().find(is_repeat).filter(|_| has_folds && !file.has(Role::Repeat));
    let mut proposal = Proposal::default();
    for column in file.free() {
        let name = &column.name;
        let reason = match () {
            _ if column.column.unread_head().is_some() => Reason::Unread,
            _ if is_split(column) => Reason::NamesSplits,
            _ if repeat.is_some_and(|repeat| repeat.at == column.at) => Reason::NamesRepeats,
            _ if is_index(column) => Reason::RowNumber,
            _ if column.is_empty && !name.is_label() => Reason::Empty,
            _ if fold.is_some_and(|fold| fold.at == column.at) => Reason::NamesFolds,
            _ if name.is_bookkeeping() || name.is_fold() || column.reads_as(&["repeat"]) => {
                Reason::Bookkeeping
            }
            _ if is_named_id(column) => Reason::OtherId,
            // A covariate is not a model, unless its name says that it is.
            _ if covariates.contains(&column.at) && !name.is_label() && !name.is_output() => {
                Reason::Covariate
            }
            _ => continue,
        };
        let role = match reason {
            Reason::NamesFolds => Role::Fold,
            Reason::NamesRepeats => Role::Repeat,
            _ => Role::Unused,
        };
        proposal.give(column, role, reason);
    }
    proposal
}

fn is_fold(column: &Profile) -> bool {
    let is_of_repeat =
        column.reads_as(&["repeat", "rep"]) && column.keys.iter().all(|key| key.contains("fold"));
    column.name.is_fold() || column.reads_as(&["fold", "resample", "bootstrap"]) || is_of_repeat
}

/// A column such as `label_id` or `pred_id` holds the codes of classes.
fn is_named_id(column: &Profile) -> bool {
    let name = &column.name;
    let has_classes = column.could_be_classes && 4 * column.distinct() <= column.table.rows.max(8);
    (name.is_id() || names_persons(column))
        && !name.is_model()
        && !(has_classes && (name.mentions_label() || name.is_prediction() || name.has_word("class")))
}

fn is_index(column: &Profile) -> bool {
    let (columns, name) = (&column.table.columns, &column.name);
    let others_have_names = || columns.iter().skip(1).any(|other| !other.name.starts_with("column "));
    let is_unnamed = column.at == 0 && column.column.name == "column 1" && others_have_names();
    // SAS calls its column of row numbers "Obs".
    let has_role = name.is_score()
        || name.is_id()
        || name.is_person()
        || name.is_fold()
        || name.is_label() && name.as_str() != "obs";
    // A short file's ratings may be 1, 2, 3 by chance, but hardly in the first column.
    let is_numbering = columns.len() > 2 && !has_role && (column.at == 0 || column.table.rows > 10);
    (is_unnamed || name.is_index()) && column.is_whole && !column.is_two_valued()
        || column.column.is_index && column.is_measured()
        || is_numbering && is_running(column.column)
}
