//! The reading: which column is what. Where tables can be read in two ways, it asks and does not guess.

pub mod cases;
pub mod choices;
pub mod classes;
mod content;
mod families;
pub mod gather;
mod join;
pub mod ledger;
pub mod models;
pub mod names;
mod naming;
mod numeric;
mod outputs;
pub mod pairing;
pub mod per_class;
pub mod roles;

use std::rc::Rc;

use super::table::Table;
use super::trouble::{InputError, Remedy, Warning, listed, quoted};
use cases::Cases;
use choices::{Choices, Role, find_column, full_name};
use classes::Classes;
use ledger::{Ledger, LeftOut};
use models::{Maker, Model};
use roles::Roles;

pub struct Reading {
    pub label: String,
    pub classes: Classes,
    pub models: Vec<Model>,
    /// False while there are more than two classes and none has been chosen as the positive one.
    pub has_positive: bool,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// For rows that come from no file: class 1 is positive, and class 0 negative.
    pub fn of_scores(classes: Vec<u8>, models: Vec<(String, Vec<f64>)>) -> Self {
        let cases = Rc::new(Cases { classes, ..Cases::default() });
        let model = |(name, scores): (String, _)| Model {
            key: name.clone(),
            name,
            table: 0,
            column: 0,
            cases: Rc::clone(&cases),
            scores: Rc::new(scores),
            positive: 1,
            lower: false,
            dropped: 0.0,
            per_class: None,
        };
        let models = models.into_iter().map(model).collect();
        Self {
            label: "label".into(),
            classes: Classes::negative_and_positive(),
            models,
            has_positive: true,
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

pub fn read(tables: &[Table], choices: &Choices) -> Result<Reading, InputError> {
    let ledgers = tables.iter().map(|table| open_ledger(table, choices)).collect::<Result<Vec<_>, _>>()?;
    for chosen in &choices.roles {
        if !tables.iter().any(|table| find_column(table, &chosen.column).is_some()) {
            return Err(no_such_column(tables, &chosen.column));
        }
    }
    let roles = roles::assign(tables, choices);
    let labels: Vec<_> = tables
        .iter()
        .zip(&roles)
        .filter_map(|(table, roles)| Some((table, &table.columns[roles.column(Role::Label)?])))
        .collect();
    if labels.is_empty() || roles.iter().any(|roles| !roles.label_candidates.is_empty()) {
        return Err(which_label(tables, &roles));
    }
    let mut warnings = Vec::new();
    let classes = Classes::find(&labels, choices.positive.as_deref(), &mut warnings)?;
    let mut maker = Maker { tables, roles: &roles, classes: &classes, choices, ledgers };
    let mut models = Vec::new();
    for table in 0..tables.len() {
        models.extend(maker.models_of(table)?);
    }
    if models.is_empty() && choices.only.is_empty() {
        return Err(no_scores(tables, &roles));
    }
    let mut left_out = Vec::new();
    for ledger in maker.ledgers {
        extend_distinct(&mut left_out, ledger.left_out);
        extend_distinct(&mut warnings, ledger.warnings);
    }
    let models = naming::name_and_choose(tables, models, choices)?;
    let label = labels[0].1.name.clone();
    let has_positive = choices.positive.is_some() || models.iter().all(|model| model.per_class.is_none());
    if !has_positive {
        warnings.retain(|warning| {
            !["positive_guessed", "class_scores_unnormalised"].contains(&warning.code.as_str())
        });
    } else if choices.positive.is_none() && classes.all.len() > 2 {
        return Err(classes.which_is_positive(&label));
    }
    Ok(Reading { label, classes, models, has_positive, left_out, warnings })
}

/// A file of labels is read once for each file that is joined to it.
fn extend_distinct<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
    for entry in more {
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
}

fn open_ledger<'a>(table: &'a Table, choices: &Choices) -> Result<Ledger<'a>, InputError> {
    let ledger = Ledger::new(table, choices.skip_bad_rows)?;
    let message = match (table.rows, table.columns.len()) {
        (0, 0) => "This file is empty.",
        (0, _) => "This file has a header but no rows of data.",
        _ => return Ok(ledger),
    };
    Err(InputError::new(message)
        .advice("It needs a row for each case, with its true label and a score.")
        .within(&table.name))
}

fn column_names(tables: &[Table]) -> Vec<&str> {
    tables.iter().flat_map(|table| &table.columns).map(|column| column.name.as_str()).collect()
}

fn no_such_column(tables: &[Table], wanted: &str) -> InputError {
    InputError::new(format!("There is no column {}.", quoted(wanted)))
        .advice(format!("The columns are {}.", listed(&column_names(tables))))
}

fn which_label(tables: &[Table], roles: &[Roles]) -> InputError {
    let Some((table, roles)) = tables.iter().zip(roles).find(|(_, roles)| !roles.label_candidates.is_empty())
    else {
        let has_predictions = roles.iter().any(|roles| roles.column(Role::Prediction).is_some());
        let message = if has_predictions {
            "There are predictions here, but no label column"
        } else {
            "There is no label column"
        };
        return InputError::new(format!("{message} with the true classes, among {}.", listed(&column_names(tables))))
            .advice("Add a column named label, say which column it is, or open the file with the labels together with this one.")
            .remedy(Remedy::Label(Vec::new()));
    };
    let name = |&column: &usize| {
        if tables.len() > 1 { full_name(table, column) } else { table.columns[column].name.clone() }
    };
    let candidates: Vec<String> = roles.label_candidates.iter().map(name).collect();
    let message = match &candidates[..] {
        [only] => format!("{} is named like a label, but does not hold a few classes.", quoted(only)),
        _ => format!("The label could be any of {}.", listed(&candidates)),
    };
    InputError::new(message)
        .advice("Which column holds the true class?")
        .remedy(Remedy::Label(candidates))
        .within(&table.name)
}

fn no_scores(tables: &[Table], roles: &[Roles]) -> InputError {
    let labels = tables
        .iter()
        .zip(roles)
        .filter_map(|(table, roles)| Some(full_name(table, roles.column(Role::Label)?)));
    let labels: Vec<String> = labels.collect();
    if labels.len() > 1 {
        let error = InputError::new(format!(
            "There are no scores, and the label could be any of {}.",
            listed(&labels)
        ));
        return error
            .advice("Which holds the true class? The others are then predictions.")
            .remedy(Remedy::Label(labels));
    }
    InputError::new(format!("There is no column of scores among {}.", listed(&column_names(tables))))
        .advice("Add a column of numbers, or open the file with the scores together with this one.")
}
