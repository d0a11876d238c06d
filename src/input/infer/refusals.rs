//! This module words the errors for a column that cannot be found, and the doubts about one that was guessed.

use std::collections::BTreeMap;

use super::choices::{Role, full_name};
use super::class_names::name_splits;
use super::classes::Classes;
use super::content::{Content, Keyed, MOST_LEVELS, looks_unique};
use super::models::Model;
use super::output::Kind;
use super::roles::Roles;
use crate::input::error::{InputError, Remedy};
use crate::input::names::Name;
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
            "There are predictions, but there is no label column"
        } else {
            "There is no label column"
        };
        return InputError::new(format!("{message} with the true classes, among {}.", quoted_list(&column_names(tables))))
            .advice("Add a column named label, say which column it is, or open this file together with the file of labels.")
            .remedy(Remedy::AnotherFile(None));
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
    let error = InputError::new(format!(
        "There is no column of scores among {}.",
        quoted_list(&column_names(tables))
    ));
    let advice = "Add a column of numbers, or open this file together with the file of scores.";
    match tables.iter().zip(roles).find_map(|(table, roles)| possible_score(table, roles)) {
        Some((name, remedy)) => error
            .advice(format!("{advice} Or is {} the score?", quoted(name)))
            .remedy(Remedy::AnotherFile(Some(Box::new(remedy)))),
        None => error.advice(advice).remedy(Remedy::AnotherFile(None)),
    }
}

/// Finds the column that is most like a score, though it has another role or none, and the choice that makes it one.
fn possible_score<'a>(table: &'a Table, roles: &Roles) -> Option<(&'a str, Remedy)> {
    let is_free = |at: &usize| !roles.chosen.contains(at) && roles.index != Some(*at);
    let unused = Vec::from_iter(roles.columns(Role::Unused).filter(is_free));
    let varies = |at: usize, is_numeric: bool, most: usize| {
        let content = Content::of(&table.columns[at]);
        content.is_numeric == is_numeric && (3..=most).contains(&content.distinct())
    };
    // The count of a frequency table is no score, and there each row has its own combination of the other columns.
    let cells = unused.iter().copied().chain(roles.column(Role::Label)).map(|at| &table.columns[at]);
    let is_frequency_table = roles.key.is_empty() && looks_unique(&Vec::from_iter(cells));
    let counts =
        roles.columns(Role::Count).filter(|_| !is_frequency_table).chain(roles.columns(Role::Weight));
    let mut numbers = counts.filter(is_free).chain(unused.iter().copied());
    if let Some(at) = numbers.find(|&at| varies(at, true, usize::MAX)) {
        return Some((
            &table.columns[at].name,
            Remedy::Role { column: full_name(table, at), roles: vec!["score"] },
        ));
    }
    let at = unused.into_iter().rfind(|&at| varies(at, false, MOST_LEVELS))?;
    let words = Keyed::of(&table.columns[at]).keys;
    Some((&table.columns[at].name, Remedy::Order { column: full_name(table, at), words }))
}

/// Refuses a label with more than two classes, when no model has an output for each of them.
pub fn many_classes(tables: &[Table], roles: &[Roles], classes: &Classes) -> InputError {
    let (mut labels, mut scored) = (Vec::new(), BTreeMap::<String, Vec<usize>>::new());
    for (table, roles) in tables.iter().zip(roles) {
        let is_guess = roles.column(Role::Label).is_some_and(|at| !roles.chosen.contains(&at));
        for (at, column) in table.columns.iter().enumerate() {
            let is_free =
                matches!(roles.of_column[at], Role::Score | Role::Unused) && !roles.chosen.contains(&at);
            if is_guess
                && is_free
                && !Name::of(&column.name).is_covariate()
                && Content::of(column).is_two_valued()
            {
                labels.push(if tables.len() > 1 { full_name(table, at) } else { column.name.clone() });
            }
        }
        for (stem, ending) in roles.columns(Role::Score).flat_map(|at| name_splits(&table.columns[at].name)) {
            scored.entry(stem).or_default().extend(classes.index_of(ending).map(usize::from));
        }
    }
    let mut error = classes.which_is_positive(labels);
    let scored = scored.into_values().max_by_key(Vec::len).unwrap_or_default();
    let lacking = (0..classes.all.len()).filter(|class| !scored.contains(class));
    let lacking = Vec::from_iter(lacking.map(|class| &classes.all[class].name));
    if (1..scored.len()).contains(&lacking.len()) {
        error.message += &format!(" No column of scores is named after {}.", quoted_list(&lacking));
    }
    error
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
