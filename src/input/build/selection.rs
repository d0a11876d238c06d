//! This module applies the filters, and sets apart the rows on which the threshold is chosen.

use super::values::{Kind, Values, is_missing};
use crate::input::dates;
use crate::input::filter::{Filter, Operator};
use crate::input::names::base_name;
use crate::input::prelude::*;
use crate::input::reading::{AbsentValue, Masks, Selection};
use crate::text::numbers::{plain, range};
use crate::text::words::is_near_miss;

/// Unless a file has a column of this name, it stands for the name of the file.
const FILE: &str = "file";

pub fn names_files(tables: &[Table], filter: &Filter) -> bool {
    filter.column.eq_ignore_ascii_case(FILE) && tables.iter().all(|table| find_column(table, FILE).is_none())
}

/// Each table has whether each of its rows passes, unless the filter does not apply to that table.
type Passes = Vec<Option<Vec<bool>>>;

fn apply(
    tables: &[Table],
    files: &[FileReading],
    filter: &Filter,
    choices: &Choices,
    absent: &mut Vec<AbsentValue>,
) -> Result<Passes> {
    let is_joined = files.iter().any(|file| file.label.is_none());
    let mut unseen = if filter.operator.is_equality() { filter.values() } else { Vec::new() };
    let of_table = |(table, file): (&Table, &FileReading)| match find_column(table, &filter.column) {
        Some(column) => rows_passing(table, column, filter, choices, &mut unseen).map(Some),
        // The file of labels serves whichever files of scores are kept.
        None if names_files(tables, filter) && !(is_joined && file.label.is_some()) => {
            Ok(Some(by_file(table, filter, &mut unseen)))
        }
        None => Ok(None),
    };
    let passes = tables.iter().zip(files).map(of_table).collect();
    for value in unseen {
        let columns =
            tables.iter().filter_map(|table| Some(&table.columns[find_column(table, &filter.column)?]));
        let files = tables.iter().flat_map(Table::files).filter(|_| names_files(tables, filter));
        let mut present = columns.flat_map(Column::stored_texts).chain(files.map(|(_, name)| name));
        let near_miss = present.find(|text| is_near_miss(&value, text)).map(String::from);
        absent.push(AbsentValue { filter: filter.clone(), value, near_miss });
    }
    passes
}

/// `held_out` keeps the part that is reported by default.
pub fn select(
    tables: &[Table],
    files: &[FileReading],
    choices: &Choices,
    held_out: Option<&Filter>,
) -> Result<Selection> {
    let mut absent = Vec::new();
    let mut apply = |filter: &Filter| apply(tables, files, filter, choices, &mut absent);
    let narrowed = |mut masks: Masks, passes: &Passes, is_kept: bool| {
        for (mask, passes) in masks.iter_mut().zip(passes) {
            passes.iter().for_each(|passes| exclude(mask, passes.iter().map(|&passes| passes != is_kept)));
        }
        masks
    };
    let (mut reported, mut all_parts) = (vec![Vec::new(); tables.len()], vec![Vec::new(); tables.len()]);
    for filter in &choices.filters {
        let passes = apply(filter)?;
        reported = narrowed(reported, &passes, true);
        if choices.choose_on.as_ref().is_some_and(|chosen| !is_same_column(tables, chosen, filter)) {
            all_parts = narrowed(all_parts, &passes, true);
        }
    }
    let (mut chosen_on, mut other_parts) = (None, None);
    if let Some(passes) = held_out.map(&mut apply).transpose()? {
        other_parts = Some(narrowed(reported.clone(), &passes, false));
        reported = narrowed(reported, &passes, true);
        if held_out
            .zip(choices.choose_on.as_ref())
            .is_some_and(|(a, b)| !is_same_column(tables, a, b) && !names_files(tables, b))
        {
            all_parts = narrowed(all_parts, &passes, true);
        }
    }
    if let Some(passes) = choices.choose_on.as_ref().map(&mut apply).transpose()? {
        chosen_on = Some(narrowed(all_parts.clone(), &passes, true));
        reported = narrowed(reported, &passes, false);
    }
    let all_parts = chosen_on.is_some().then_some(all_parts);
    Ok(Selection { reported, chosen_on, other_parts, all_parts, absent })
}

fn is_same_column(tables: &[Table], a: &Filter, b: &Filter) -> bool {
    tables.iter().all(|table| find_column(table, &a.column) == find_column(table, &b.column))
}

impl AbsentValue {
    pub fn message(&self) -> String {
        let hint = self.near_miss.as_ref().map(|meant| format!(" Did you mean {}?", quoted(meant)));
        format!(
            "No row has {} in {}.{}",
            quoted(&self.value),
            quoted(&self.filter.column),
            hint.unwrap_or_default()
        )
    }
}

fn exclude(mask: &mut Vec<bool>, more: impl ExactSizeIterator<Item = bool>) {
    mask.resize(more.len(), false);
    mask.iter_mut().zip(more).for_each(|(is_out, more)| *is_out |= more);
}

/// Returns whether each row has any of the filter's values, or none of them for `!=`.
fn by_values(
    rows: usize,
    filter: &Filter,
    unseen: &mut Vec<String>,
    find: impl Fn(&str) -> Vec<bool>,
) -> Vec<bool> {
    let mut found = vec![false; rows];
    for value in filter.values() {
        let own = find(&value);
        unseen.retain(|other| *other != value || !own.contains(&true));
        exclude(&mut found, own.into_iter());
    }
    found.into_iter().map(|is_found| is_found == (filter.operator == Operator::Is)).collect()
}

fn by_file(table: &Table, filter: &Filter, unseen: &mut Vec<String>) -> Vec<bool> {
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
    unseen: &mut Vec<String>,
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
