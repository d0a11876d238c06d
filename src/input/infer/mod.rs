//! This module turns tables into a dataset by inferring each column's role. If that is ambiguous, it asks.

mod bookkeeping;
pub mod cases;
pub mod choices;
mod class_lists;
mod class_names;
pub mod classes;
mod confidence;
mod content;
mod counts;
mod disputes;
mod families;
pub mod gather;
mod guess;
mod join;
mod keys;
mod kind;
mod label;
pub mod models;
mod naming;
mod numeric;
pub mod ordinal;
pub mod output;
mod outputs;
pub mod pairing;
pub mod per_class;
mod predictions;
mod refusals;
pub mod roles;
mod shards;
pub mod skipped_rows;
mod stacking;
mod totals;
mod truth;
mod weka;

use std::rc::Rc;

use super::error::{InputError, Warning};
use super::table::Table;
use crate::stats::sample::ClassIndex;
use cases::Cases;
use choices::{Choices, Role, find_column};
use classes::Classes;
use models::{Model, ModelBuilder};
use output::Kind;
use refusals::{many_classes, no_scores, no_such_column, which_label};
use skipped_rows::{LeftOut, SkippedRows};

pub struct Dataset {
    pub classes: Classes,
    pub models: Vec<Model>,
    /// This is false when there are more than two classes and no positive class has been chosen.
    pub has_positive: bool,
    /// The user may say whether the models were scored on the same cases.
    pub paired: Option<bool>,
    /// The page asks the user to confirm the roles, for this reason.
    pub doubt: Option<String>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
}

impl Dataset {
    /// Builds a dataset without a file. Class 1 is positive and class 0 is negative.
    pub fn of_scores(classes: Vec<ClassIndex>, models: Vec<(String, Vec<f64>)>) -> Self {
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
            kind: Kind::NamedOutput,
            dropped: 0.0,
            per_class: None,
        };
        let models = models.into_iter().map(model).collect();
        Self {
            paired: None,
            doubt: None,
            classes: Classes::negative_and_positive(),
            models,
            has_positive: true,
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

pub fn dataset(tables: &[Table], choices: &Choices) -> Result<Dataset, InputError> {
    let skipped = tables.iter().map(|table| check_table(table, choices)).collect::<Result<Vec<_>, _>>()?;
    for chosen in &choices.roles {
        if !tables.iter().any(|table| find_column(table, &chosen.column).is_some()) {
            return Err(no_such_column(tables, &chosen.column));
        }
    }
    let roles = roles::assign(tables, choices);
    if roles.iter().all(|it| it.column(Role::Label).is_none())
        || roles.iter().any(|it| !it.label_candidates.is_empty())
    {
        return Err(which_label(tables, &roles));
    }
    if let Some(question) = roles.iter().find_map(|roles| roles.question.clone()) {
        return Err(question);
    }
    let mut warnings = Vec::new();
    roles.iter().for_each(|roles| extend_distinct(&mut warnings, roles.warnings.clone()));
    let classes = Classes::find(tables, &roles, choices, &mut warnings)?;
    let mut builder = ModelBuilder { tables, roles: &roles, classes: &classes, choices, skipped };
    let mut models = Vec::new();
    for table in 0..tables.len() {
        models.extend(builder.models_of(table)?);
    }
    if models.is_empty() && choices.only.is_empty() {
        return Err(no_scores(tables, &roles));
    }
    let mut left_out = Vec::new();
    for skipped in builder.skipped {
        extend_distinct(&mut left_out, skipped.left_out);
        extend_distinct(&mut warnings, skipped.warnings);
    }
    let positive = &classes.all[usize::from(classes.positive)].name;
    let models = naming::name_and_choose(tables, models, choices, positive, &mut warnings)?;
    warnings.extend(pairing::warnings(&models, choices.paired)?);
    let has_positive = choices.positive.is_some() || models.iter().all(|model| model.per_class.is_none());
    if !has_positive {
        warnings.retain(|warning| warning.code != "positive_guessed");
    } else if choices.positive.is_none() && classes.all.len() > 2 {
        return Err(many_classes(tables, &roles, &classes));
    }
    let doubt = refusals::doubt(tables, &roles, &models, &classes.label);
    Ok(Dataset { classes, models, has_positive, paired: choices.paired, doubt, left_out, warnings })
}

/// Skips duplicates, which arise because a label file is read once for each file joined to it.
fn extend_distinct<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
    for entry in more {
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
}

fn check_table<'a>(table: &'a Table, choices: &Choices) -> Result<SkippedRows<'a>, InputError> {
    let skipped = SkippedRows::new(table, choices.skip_bad_rows)?;
    let message = match (table.rows, table.columns.len()) {
        (0, 0) => "This file is empty.",
        (0, _) => "This file has a header but no rows of data.",
        _ => return Ok(skipped),
    };
    Err(InputError::new(message)
        .advice("It needs a row for each case, with its true label and a score.")
        .within(&table.name))
}
