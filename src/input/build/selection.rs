//! This module applies the filters, and sets apart the rows on which the threshold is chosen.

use super::values::{Kind, Values, is_missing};
use crate::input::dates;
use crate::input::filter::{Filter, Operator};
use crate::input::names::base_name;
use crate::input::prelude::*;
use crate::input::reading::Selection;
use crate::text::numbers::{plain, range};

/// Unless a file has a column of this name, it stands for the name of the file.
const FILE: &str = "file";

pub fn names_files(tables: &[Table], filter: &Filter) -> bool {
    filter.column.eq_ignore_ascii_case(FILE) && tables.iter().all(|table| find_column(table, FILE).is_none())
}

pub fn select(
    tables: &[Table],
    files: &[FileReading],
    choices: &Choices,
    warnings: &mut Vec<Warning>,
) -> Result<Selection> {
    let (mut reported, mut chosen_on) = (vec![Vec::new(); tables.len()], vec![Vec::new(); tables.len()]);
    let is_joined = files.iter().any(|file| file.label.is_none());
    for (place, filter) in choices.all_filters().enumerate() {
        let is_choice = place == choices.filters.len();
        let mut unseen = Vec::from_iter(filter.values().filter(|_| filter.operator.is_equality()));
        for (at, (table, file)) in tables.iter().zip(files).enumerate() {
            let column = find_column(table, &filter.column);
            let passes = match column {
                Some(column) => rows_passing(table, column, filter, choices, &mut unseen)?,
                // The file of labels serves whichever files of scores are kept.
                None if names_files(tables, filter) && !(is_joined && file.label.is_some()) => {
                    by_file(table, filter, &mut unseen)
                }
                None => continue,
            };
            exclude(&mut reported[at], passes.iter().map(|&passes| passes == is_choice));
            // The threshold is chosen on rows of the whole file, but a label that is filtered out is not a class.
            if is_choice || column.is_some() && column == file.column(Role::Label) {
                exclude(&mut chosen_on[at], passes.iter().map(|passes| !passes));
            }
        }
        if !unseen.is_empty() {
            let message = format!("No row has {} in {}.", quoted_list(&unseen), quoted(&filter.column));
            warnings.push(Warning::new(WarningCode::ValueNotFound, message));
        }
    }
    Ok(Selection { reported, chosen_on: choices.choose_on.as_ref().map(|_| chosen_on) })
}

fn exclude(mask: &mut Vec<bool>, more: impl ExactSizeIterator<Item = bool>) {
    mask.resize(more.len(), false);
    mask.iter_mut().zip(more).for_each(|(is_out, more)| *is_out |= more);
}

/// Returns whether each row has any of the filter's values, or none of them for `!=`.
fn by_values(
    rows: usize,
    filter: &Filter,
    unseen: &mut Vec<&str>,
    find: impl Fn(&str) -> Vec<bool>,
) -> Vec<bool> {
    let mut found = vec![false; rows];
    for value in filter.values() {
        let own = find(value);
        unseen.retain(|&other| other != value || !own.contains(&true));
        exclude(&mut found, own.into_iter());
    }
    found.into_iter().map(|is_found| is_found == (filter.operator == Operator::Is)).collect()
}

fn by_file(table: &Table, filter: &Filter, unseen: &mut Vec<&str>) -> Vec<bool> {
    by_values(table.rows, filter, unseen, |value| {
        let is_named = |file: &str| file == value || !file.contains(['/', '\\']) && file == base_name(value);
        let mut found = Vec::new();
        for (first, file) in table.files() {
            found.truncate(first);
            found.resize(table.rows, is_named(file));
        }
        found
    })
}

/// Returns whether each row passes. The filter's values that some row has are taken out of `unseen`.
pub fn rows_passing(
    table: &Table,
    at: usize,
    filter: &Filter,
    choices: &Choices,
    unseen: &mut Vec<&str>,
) -> Result<Vec<bool>> {
    let (column, values) = (&table.columns[at], Values::of(table, at, choices)?);
    let is_text = matches!(values.kind, Kind::Text(_));
    if filter.operator.is_equality() {
        return Ok(by_values(table.rows, filter, unseen, |text| match values.find(text) {
            Some(wanted) => values.of_row.iter().map(|&value| value == wanted).collect(),
            // Among words, "NA" may be a name, and then differs from an empty cell.
            None if is_missing(text) && (!is_text || text.is_empty()) => {
                values.of_row.iter().map(|value| value.is_nan()).collect()
            }
            None => (0..table.rows).map(|row| column.text(row).eq_ignore_ascii_case(text)).collect(),
        }));
    }
    let Some(bound) = values.find(&filter.value).filter(|_| !is_text) else {
        let lack = match &values.kind {
            Kind::Number(_) => format!("{} is not a number", quoted(&filter.value)),
            Kind::Date(_) => format!("{} is not a date such as 2025-03-31", quoted(&filter.value)),
            Kind::Text(texts) => format!("the column holds words: {}", quoted_list(texts)),
        };
        let error =
            InputError::new(format!("The filter {} cannot be applied, because {lack}.", filter.text()));
        return Err(error.advice("Compare numbers or dates, or use = or !=.").within(&table.name));
    };
    Ok(values.of_row.iter().map(|&value| filter.operator.holds(value, bound)).collect())
}

/// Refuses filters that leave no row, and lists what their columns hold.
pub fn no_row_left<'a>(
    tables: &[Table],
    filters: impl IntoIterator<Item = &'a Filter>,
    choices: &Choices,
    message: String,
) -> InputError {
    let holds = |filter: &Filter| {
        let found = tables.iter().find_map(|table| Some((table, find_column(table, &filter.column)?)));
        let Some((table, at)) = found else {
            let files = Vec::from_iter(tables.iter().flat_map(Table::files).map(|(_, name)| name));
            return Some(format!("The files are {}.", quoted_list(&files)));
        };
        let Values { kind, of_row } = Values::of(table, at, choices).ok()?;
        let ends = [f64::min, f64::max].map(|end| of_row.iter().copied().fold(f64::NAN, end));
        let held = match (kind, table.columns[at].few_texts()) {
            (Kind::Text(texts), _) => quoted_list(&texts),
            (_, Some(texts)) if texts.len() <= 12 => quoted_list(texts),
            (Kind::Date(_), _) => range(ends, |day| dates::name(day, "day")),
            (Kind::Number(_), _) => range(ends, plain),
        };
        Some(format!("{} holds {held}.", quoted(&table.columns[at].name)))
    };
    let mut advice = Vec::from_iter(filters.into_iter().filter_map(holds));
    advice.dedup();
    InputError::new(message).advice(advice.join(" "))
}
