//! Where a column marks training and held-out rows, the results are for the held-out ones.

use std::slice::from_ref;

use super::prelude::*;
use crate::input::build::selection::{names_files, rows_passing};
use crate::input::filter::Filter;
use crate::input::lookup::covariate_columns;
use crate::input::reading::{Selection, Split, is_excluded};
use crate::input::splits::{Part, Stage, parts};

/// Each file may hold only some of the parts, so all the columns of one name are looked at together.
struct Found<'a> {
    name: &'a str,
    columns: Vec<(usize, &'a Profile<'a>)>,
    parts: Vec<Part>,
}

fn find<'a>(files: &[Evidence<'a>]) -> Option<Found<'a>> {
    let may_be_split = |file: Evidence, column: &Profile| {
        column.distinct() <= 30 && matches!(file.known.role(column.at), Role::Unused | Role::Fold)
    };
    let all =
        files.iter().flat_map(|&file| file.profiles.iter().filter(move |&column| may_be_split(file, column)));
    let names = std::collections::BTreeSet::from_iter(all.map(|profile| &profile.column.name));
    let found = names.into_iter().filter_map(|name| {
        let own = |(at, file): (usize, &Evidence<'a>)| Some((at, &file.profiles[file.table.position(name)?]));
        let columns = Vec::from_iter(files.iter().enumerate().filter_map(own));
        let parts = parts(&Vec::from_iter(columns.iter().map(|(_, column)| column.column)))?;
        Some(Found { name, columns, parts })
    });
    // The choice among several such columns must not depend on their order.
    found.min_by_key(|found| (found.parts.iter().all(|part| part.stage > Stage::Training), found.name))
}

impl Found<'_> {
    fn is_overruled(&self, files: &[Evidence]) -> bool {
        self.columns.iter().any(|&(at, column)| {
            let file @ Evidence { table, choices, .. } = files[at];
            // Where each file holds one part, a filter on the files is a filter on the parts.
            let names_part = |filter: &Filter| column.distinct() == 1 && names_files(from_ref(table), filter);
            choices.all_splits
                || choices.all_filters().any(names_part)
                || file.is_chosen(column)
                || covariate_columns(table, choices).contains(&column.at)
                || choices.filters.iter().any(|filter| find_column(table, &filter.column) == Some(column.at))
        })
    }

    /// A part can be reported if it has labels, and does not choose the threshold.
    fn is_reportable(&self, part: &Part, files: &[Evidence]) -> bool {
        self.columns.iter().any(|&(at, column)| {
            let file @ Evidence { table, choices, .. } = files[at];
            let choosing =
                choices.choose_on.as_ref().filter(|on| find_column(table, &on.column) == Some(column.at));
            let chooses =
                choosing.and_then(|on| rows_passing(table, column.at, on, choices, &mut Vec::new()).ok());
            let is_labelled =
                |row| file.label().is_none_or(|label| label.keys.is_empty() || label.cells.at(row).is_some());
            let own = column.cells.keys.iter().position(|key| *key == label_key(&part.value));
            let chooses = chooses.unwrap_or_default();
            own.is_some()
                && (0..table.rows)
                    .any(|row| column.cells.at(row) == own && is_labelled(row) && !is_excluded(&chooses, row))
        })
    }

    fn ask(&self, last: &[&Part], files: &[Evidence]) -> InputError {
        let values = Vec::from_iter(last.iter().map(|part| &part.value));
        let answer = |text: &str, values: &[&String]| {
            let filters = vec![Filter::among(self.name, values.iter().copied())];
            Answer::new(text, Choices { filters, ..Choices::default() })
        };
        let each = values.iter().map(|&value| answer(value, &[value]));
        let question = Question::new(each.chain([answer("These together", &values)]))
            .about(self.columns.iter().map(|(_, column)| column.full_name()))
            .or(format!("--where {}=VALUE", self.name));
        let message = format!("{} has several held-out parts: {}.", quoted(self.name), quoted_list(&values));
        InputError::ask(message, "Which rows are the results for?", question)
            .within(&files[self.columns[0].0].table.name)
    }
}

pub fn split(files: &[Evidence]) -> Result<Option<Split>> {
    let Some(found) = find(files) else { return Ok(None) };
    let filter = |part: &Part| Filter::among(found.name, [&part.value]);
    let mut split =
        Split { column: found.name.into(), parts: found.parts.iter().map(filter).collect(), held_out: None };
    if !found.is_overruled(files) {
        let mut left = Vec::from_iter(found.parts.iter().filter(|part| found.is_reportable(part, files)));
        let (last, all) = (left.iter().map(|part| part.stage).max(), left.len());
        left.retain(|part| Some(part.stage) == last && part.stage > Stage::Training);
        match left[..] {
            [] => {}
            [_] if all == 1 && files[0].choices.choose_on.is_some() => {}
            [only] => split.held_out = Some(filter(only)),
            _ => return Err(found.ask(&left, files)),
        }
    }
    Ok(Some(split))
}

/// Says that rows were left out by default, or that the user has pooled parts of different stages.
pub fn warning(files: &[Evidence], split: &Split, selection: &Selection) -> Option<Warning> {
    if let Some(filter) = &split.held_out {
        let message = format!("The results are for the held-out rows only, where {}.", filter.text());
        return Some(Warning::new(WarningCode::HeldOutOnly, message));
    }
    let found = find(files)?;
    let pooled = found.columns.iter().find_map(|&(at, column)| {
        let mut is_used = vec![false; column.cells.keys.len()];
        let rows = (0..column.table.rows).filter(|&row| !is_excluded(&selection.reported[at], row));
        rows.filter_map(|row| column.cells.at(row)).for_each(|key| is_used[key] = true);
        let has_rows = |part: &&Part| {
            column
                .cells
                .keys
                .iter()
                .zip(&is_used)
                .any(|(key, &is_used)| is_used && *key == label_key(&part.value))
        };
        let used = Vec::from_iter(found.parts.iter().filter(has_rows));
        used.iter().any(|part| part.stage != used[0].stage).then_some(used)
    })?;
    let message = format!(
        "The rows of {} in {} are pooled. Rows that a model has seen make it look better.",
        quoted_list(&Vec::from_iter(pooled.iter().map(|part| &part.value))),
        quoted(found.name)
    );
    Some(Warning::new(WarningCode::SplitsPooled, message))
}
