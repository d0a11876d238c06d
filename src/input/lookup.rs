//! This module finds the columns that the user's choices name.

use super::choices::{Choices, Role};
use super::error::InputError;
use super::table::Table;
use super::unicode::nfc;
use crate::stats::confusion::Cells;
use crate::text::words::{quoted, quoted_list};

pub fn full_name(table: &Table, column: usize) -> String {
    format!("{}:{}", table.name, table.columns[column].name)
}

pub fn find_column(table: &Table, wanted: &str) -> Option<usize> {
    let wanted = &*nfc(wanted);
    let bare = wanted.strip_prefix(&*nfc(&table.name)).and_then(|rest| rest.strip_prefix(':'));
    (table.position(wanted).or_else(|| table.position(bare?)))
        .or_else(|| table.names().position(|name| name.eq_ignore_ascii_case(wanted.trim())))
}

pub fn is_column(tables: &[Table], wanted: &str) -> bool {
    tables.iter().any(|table| find_column(table, wanted).is_some())
}

pub fn find_columns<'a>(table: &Table, names: impl IntoIterator<Item = &'a String>) -> Vec<usize> {
    names.into_iter().filter_map(|name| find_column(table, name)).collect()
}

/// Tells whether the user has said that a column is not to be used.
pub fn is_ignored(table: &Table, column: usize, choices: &Choices) -> bool {
    let chosen = choices.roles.iter().rfind(|chosen| find_column(table, &chosen.column) == Some(column));
    chosen.is_some_and(|chosen| chosen.role == Role::Unused)
}

/// Returns the words that the user has put in order for a column.
pub fn chosen_order<'a>(table: &Table, column: usize, choices: &'a Choices) -> Option<&'a [String]> {
    let order = choices.orders.iter().rfind(|(name, _)| find_column(table, name) == Some(column));
    order.map(|(_, words)| words.as_slice())
}

/// Returns the names of the columns that describe the cases, without any cut.
pub fn covariate_names<'a>(tables: &[Table], choices: &'a Choices) -> Vec<&'a str> {
    let uncut = |text: &'a String| {
        text.rsplit_once(':').filter(|_| !is_column(tables, text)).map_or(text.as_str(), |(name, _)| name)
    };
    let Cells { tp, fn_, fp, tn } = &choices.cost_columns;
    let whole = [&choices.cluster, tp, fn_, fp, tn].into_iter().flatten().map(String::as_str);
    choices.groups.iter().chain(&choices.per).map(uncut).chain(whole).collect()
}

/// Returns the table's columns that describe the cases.
pub fn covariate_columns(table: &Table, choices: &Choices) -> Vec<usize> {
    let names = covariate_names(std::slice::from_ref(table), choices);
    names.into_iter().filter_map(|name| find_column(table, name)).collect()
}

pub fn column_list(tables: &[Table]) -> String {
    quoted_list(&Vec::from_iter(tables.iter().flat_map(Table::names)))
}

pub fn no_such_column(tables: &[Table], wanted: &str) -> InputError {
    InputError::new(format!("There is no column {}.", quoted(wanted)))
        .advice(format!("The columns are {}.", column_list(tables)))
}
