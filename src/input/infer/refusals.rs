//! This module words the errors for a column that cannot be found, and the doubts about one that was guessed.

use super::choices::{Role, full_name};
use super::content::Content;
use super::models::Model;
use super::output::Kind;
use super::roles::Roles;
use crate::input::error::{InputError, Remedy};
use crate::input::table::Table;
use crate::text::words::{quoted, quoted_list};

fn column_names(tables: &[Table]) -> Vec<&str> {
    tables.iter().flat_map(|table| &table.columns).map(|column| column.name.as_str()).collect()
}

pub fn no_such_column(tables: &[Table], wanted: &str) -> InputError {
    InputError::new(format!("There is no column {}.", quoted(wanted)))
        .advice(format!("The columns are {}.", quoted_list(&column_names(tables))))
}

pub fn which_label(tables: &[Table], roles: &[Roles]) -> InputError {
    let Some((table, roles)) = tables.iter().zip(roles).find(|(_, roles)| !roles.label_candidates.is_empty())
    else {
        let has_predictions = roles.iter().any(|roles| roles.column(Role::Prediction).is_some());
        let message = if has_predictions {
            "There are predictions here, but no label column"
        } else {
            "There is no label column"
        };
        return InputError::new(format!("{message} with the true classes, among {}.", quoted_list(&column_names(tables))))
            .advice("Add a column named label, say which column it is, or open the file with the labels together with this one.")
            .remedy(Remedy::AnotherFile);
    };
    let name = |&column: &usize| {
        if tables.len() > 1 { full_name(table, column) } else { table.columns[column].name.clone() }
    };
    let candidates: Vec<String> = roles.label_candidates.iter().map(name).collect();
    let message = match &candidates[..] {
        [only] if Content::of(&table.columns[roles.label_candidates[0]]).is_empty => {
            format!("{} has no values.", quoted(only))
        }
        [only] if Content::of(&table.columns[roles.label_candidates[0]]).could_be_classes() => {
            format!("Only {} has two values, but it does not look like an outcome.", quoted(only))
        }
        [only] => format!(
            "{} is named like a label, but holds measurements or more than 1,000 classes, which is the limit.",
            quoted(only)
        ),
        _ => format!("The label could be any of {}.", quoted_list(&candidates)),
    };
    InputError::new(message)
        .advice("Which column holds the true class?")
        .remedy(Remedy::Label(candidates))
        .within(&table.name)
}

pub fn no_scores(tables: &[Table], roles: &[Roles]) -> InputError {
    let labels = tables
        .iter()
        .zip(roles)
        .filter_map(|(table, roles)| Some(full_name(table, roles.column(Role::Label)?)));
    let labels: Vec<String> = labels.collect();
    if labels.len() > 1 {
        let error = InputError::new(format!(
            "There are no scores, and the label could be any of {}.",
            quoted_list(&labels)
        ));
        return error
            .advice("Which holds the true class? The others are then predictions.")
            .remedy(Remedy::Label(labels));
    }
    InputError::new(format!("There is no column of scores among {}.", quoted_list(&column_names(tables))))
        .advice("Add a column of numbers, or open the file with the scores together with this one.")
        .remedy(Remedy::AnotherFile)
}

pub fn doubt(tables: &[Table], roles: &[Roles], models: &[Model], label: &str) -> Option<String> {
    let widest = tables.iter().map(|table| table.columns.len()).max().unwrap_or(0);
    let has = |test: fn(Kind) -> bool| models.iter().any(|model| test(model.kind));
    if roles.iter().any(|roles| roles.has_weak_label) && widest > 3 {
        Some(format!("No column is named like a label, so {} is a guess.", quoted(label)))
    } else if models.len() > 2 && has(|it| it < Kind::PredictedClass) && !has(|it| it == Kind::NamedOutput) {
        Some("No column is named like a model's output, so every column of numbers is a score.".into())
    } else {
        let is_wide = widest > 12 && models.iter().all(|model| model.per_class.is_none());
        is_wide.then(|| format!("This table has {widest} columns."))
    }
}
