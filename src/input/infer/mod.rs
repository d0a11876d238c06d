//! This module turns tables into a dataset by inferring each column's role. If that is ambiguous, it asks.

mod bookkeeping;
pub mod cases;
pub mod choices;
mod chosen_on;
mod class_lists;
mod class_names;
pub mod classes;
mod confidence;
mod content;
mod counts;
pub mod covariates;
mod disputes;
mod families;
pub mod filter;
pub mod gather;
mod guess;
mod join;
mod keys;
mod kind;
mod label;
pub mod models;
pub mod multi_label;
mod naming;
mod numeric;
pub mod ordinal;
pub mod output;
mod outputs;
pub mod pairing;
pub mod partition;
pub mod per_class;
pub mod pooled_splits;
mod predictions;
mod refusals;
pub mod roles;
mod selection;
mod shards;
pub mod skipped_rows;
mod stacking;
mod totals;
mod truth;
pub mod unread;
pub mod values;
mod weka;

use std::rc::Rc;

use super::error::{InputError, Remedy, Warning};
use super::table::Table;
use crate::stats::sample::ClassIndex;
use crate::text::words::listed;
use cases::Cases;
use choices::{Choices, Role, find_column};
use classes::Classes;
use models::{Model, ModelBuilder};
use multi_label::{LabelSet, Pairs};
use output::Kind;
use refusals::{many_classes, no_scores, no_such_column, which_label};
use selection::{Masks, Selection, no_row_left};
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
    /// With several labels and none opened, each model has its output for all of them.
    pub label_sets: Vec<LabelSet>,
    pub choices: Choices,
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
            chosen_on: None,
        };
        let models = models.into_iter().map(model).collect();
        Self {
            paired: None,
            doubt: None,
            classes: Classes::negative_and_positive(),
            models,
            has_positive: true,
            label_sets: Vec::new(),
            choices: Choices::default(),
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

pub fn dataset(tables: &[Table], choices: &Choices) -> Result<Dataset, InputError> {
    if !choices.multi_label {
        return of_one_label(tables, choices).map_err(|error| match error.remedy.as_deref() {
            Some(Remedy::Label(columns)) if Pairs::find(tables, choices).is_some() => {
                let remedy = Remedy::SeveralLabels(columns.clone());
                error.advice("Which column holds the true class, or are there several labels?").remedy(remedy)
            }
            _ => error,
        });
    }
    let pairs = Pairs::find(tables, choices).ok_or_else(Pairs::not_found)?;
    let opened = pairs.opened(tables, choices)?;
    let mut dataset = of_one_label(tables, &pairs.choices_for(opened.unwrap_or(0), tables, choices))?;
    dataset.doubt = None;
    if opened.is_none() {
        dataset.label_sets =
            pairs.label_sets(tables, &dataset.models, &dataset.classes, choices, &mut dataset.warnings)?;
        dataset.has_positive = false;
    }
    Ok(dataset)
}

/// Returns whether a table alone gives a result, at once or after a question. It is the trial of a file's sheets.
#[cfg(target_arch = "wasm32")]
pub fn gives_result(table: Table) -> bool {
    let is_question =
        |error: InputError| error.remedy.is_some_and(|remedy| !matches!(*remedy, Remedy::AnotherFile(_)));
    dataset(&gather::gather(vec![table]), &Choices::default()).map_or_else(is_question, |_| true)
}

fn of_one_label(tables: &[Table], choices: &Choices) -> Result<Dataset, InputError> {
    let skipped_with = |masks: &Masks| {
        let with_mask = |(table, mask): (_, &Vec<bool>)| {
            let mut skipped = check_table(table, choices)?;
            skipped.excluded.clone_from(mask);
            Ok(skipped)
        };
        tables.iter().zip(masks).map(with_mask).collect::<Result<Vec<_>, InputError>>()
    };
    skipped_with(&vec![Vec::new(); tables.len()])?;
    let (all, filters) = (Vec::from_iter(tables), choices.filters.iter().chain(&choices.choose_on));
    let filtered =
        filters.clone().filter(|it| !selection::names_files(tables, it)).map(|it| it.column.as_str());
    for column in
        choices.roles.iter().map(|it| it.column.as_str()).chain(filtered).chain(choices.covariates(&all))
    {
        if !tables.iter().any(|table| find_column(table, column).is_some()) {
            return Err(no_such_column(tables, column));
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
    let selection = Selection::new(tables, &roles, choices, &mut warnings)?;
    let nothing_left = || {
        no_row_left(
            tables,
            filters.clone(),
            choices,
            format!(
                "No row is left to report on, with {}.",
                listed(filters.clone().map(|it| it.text()).collect())
            ),
        )
    };
    let is_used = |at: usize| {
        roles[at].column(Role::Label).is_some() && (0..tables[at].rows).any(|row| !selection.drops(at, row))
    };
    if !(0..tables.len()).any(is_used) {
        return Err(nothing_left());
    }
    let classes = Classes::find(tables, &roles, choices, &selection, &mut warnings)?;
    let build = |masks: &Masks, choices: &Choices| {
        let mut builder =
            ModelBuilder { tables, roles: &roles, classes: &classes, choices, skipped: skipped_with(masks)? };
        let mut models = Vec::new();
        for table in 0..tables.len() {
            models.extend(builder.models_of(table)?);
        }
        let notes = builder.skipped.into_iter().map(|it| (it.left_out, it.warnings));
        Ok::<_, InputError>((models, Vec::from_iter(notes)))
    };
    let (models, all_skipped) = build(&selection.reported, choices)?;
    if models.is_empty() && choices.only.is_empty() {
        return Err(no_scores(tables, &roles));
    }
    for ((table, roles), mask) in tables.iter().zip(&roles).zip(&selection.reported) {
        extend_distinct(&mut warnings, Vec::from_iter(pooled_splits::warning(table, roles, mask)));
    }
    let mut left_out = Vec::new();
    for (own_left_out, own_warnings) in all_skipped {
        extend_distinct(&mut left_out, own_left_out);
        extend_distinct(&mut warnings, own_warnings);
    }
    let positive = &classes.all[usize::from(classes.positive)].name;
    let mut models = naming::name_and_choose(tables, models, choices, positive, &mut warnings)?;
    // A filter may take all the rows of one file, or of one stacked model.
    let has_rows =
        |model: &Model| filters.clone().next().is_none() || model.sample().cases().next().is_some();
    models.retain(has_rows);
    if models.is_empty() {
        return Err(nothing_left());
    }
    if let Some((masks, filter)) = selection.chosen_on.as_ref().zip(choices.choose_on.as_ref()) {
        let ungrouped = Choices { groups: Vec::new(), ..choices.clone() };
        let twins = Vec::from_iter(build(masks, &ungrouped)?.0.into_iter().filter(has_rows));
        if twins.is_empty() {
            return Err(no_row_left(
                tables,
                [filter],
                choices,
                format!("No row has {}, to choose the threshold on.", filter.text()),
            ));
        }
        chosen_on::attach(tables, &mut models, &twins)?;
    }
    warnings.extend(pairing::warnings(&models, choices.paired)?);
    let has_positive = choices.positive.is_some() || models.iter().all(|model| model.per_class.is_none());
    if !has_positive {
        warnings.retain(|warning| warning.code != "positive_guessed");
    } else if choices.positive.is_none() && classes.all.len() > 2 {
        return Err(many_classes(tables, &roles, &classes));
    }
    let doubt = refusals::doubt(tables, &roles, &models, &classes.label);
    Ok(Dataset {
        classes,
        models,
        has_positive,
        paired: choices.paired,
        doubt,
        label_sets: Vec::new(),
        choices: choices.clone(),
        left_out,
        warnings,
    })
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
