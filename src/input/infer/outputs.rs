//! This module turns a table's score and prediction columns into model outputs.

use std::rc::Rc;

use super::choices::{Choices, Role, find_column};
use super::classes::{self, Classes};
use super::families::merge_class_columns;
use super::numeric;
use super::output::Output;
use super::per_class::PerClass;
use super::roles::Roles;
use super::skipped_rows::SkippedRows;
use crate::input::error::{InputError, Warning};
use crate::input::table::Table;
use crate::stats::sample::LEFT_OUT;
use crate::text::words::quoted;

pub fn read(
    table: &Table,
    roles: &Roles,
    classes: &Classes,
    choices: &Choices,
    skipped: &mut SkippedRows,
) -> Result<Vec<Output>, InputError> {
    let asked: Vec<usize> = choices.only.iter().filter_map(|name| find_column(table, name)).collect();
    // If the user asked only for columns, the others are not read, so their errors do not matter.
    let is_wanted = |column: &usize| asked.len() < choices.only.len().max(1) || asked.contains(column);
    let output = |column: usize, scores, per_class| {
        let name = table.columns[column].name.clone();
        Output { key: name.clone(), name, column, scores, per_class }
    };
    let mut outputs = Vec::new();
    for column in (0..table.columns.len()).filter(|&at| roles.of_column[at].is_score()).filter(is_wanted) {
        // With three or more classes, a confidence gives no score for the other classes, so it is not used.
        if roles.of_column[column] == Role::Confidence
            && classes.all.len() > 2
            && roles.column(Role::Prediction).is_some()
        {
            continue;
        }
        let mut scores = numeric::read(table, column, choices, skipped)?;
        if roles.of_column[column] == Role::Confidence {
            scores = Rc::new(from_confidence(table, roles, classes, column, &scores, skipped)?);
        }
        outputs.push(output(column, scores, None));
    }
    merge_class_columns(&mut outputs, classes, &asked, &mut skipped.warnings);
    let (has_scores, has_class_scores) =
        (!outputs.is_empty(), outputs.iter().any(|it| it.per_class.is_some()));
    for column in roles.columns(Role::Prediction).filter(is_wanted) {
        let per_class = PerClass::of_predictions(&table.columns[column], classes);
        let tells_more = !has_class_scores && per_class.as_ref().is_some_and(PerClass::predicts_many);
        if has_scores && !tells_more && !asked.contains(&column) {
            continue;
        }
        let predicted = match &per_class {
            Some(per_class) => per_class.predicted_labels(),
            None => predicted_classes(table, column, classes, skipped)?,
        };
        let flag = |class| if class == LEFT_OUT { f64::NAN } else { f64::from(class == classes.positive) };
        let scores = Rc::new(predicted.into_iter().map(flag).collect());
        outputs.push(output(column, scores, per_class));
    }
    Ok(outputs)
}

fn predicted_classes(
    table: &Table,
    column: usize,
    classes: &Classes,
    skipped: &mut SkippedRows,
) -> Result<Vec<u8>, InputError> {
    let column = &table.columns[column];
    let mut predicted = classes.of_rows(column);
    for (row, class) in predicted.iter_mut().enumerate() {
        if *class != LEFT_OUT || classes::is_missing(&column.text(row)) {
            continue;
        }
        // If all labels are the same, the second class appears only in the predictions.
        if classes.all.len() == 1 {
            *class = 1;
        } else {
            skipped.bad_cell(row, column, "is not one of the label's classes")?;
        }
    }
    Ok(predicted)
}

fn from_confidence(
    table: &Table,
    roles: &Roles,
    classes: &Classes,
    column: usize,
    confidences: &[f64],
    skipped: &mut SkippedRows,
) -> Result<Vec<f64>, InputError> {
    let name = &table.columns[column].name;
    let Some(predicted) = roles.column(Role::Prediction).filter(|_| classes.all.len() <= 2) else {
        let message = "The probability of the predicted class gives a score only with two classes and a column of predictions.";
        let advice = "Export the probability of each class.";
        return Err(InputError::new(message).advice(advice).in_column(name).within(&table.name));
    };
    let message = format!(
        "{} was read as the probability of the predicted class, and turned into that of {}.",
        quoted(name),
        quoted(&classes.all[usize::from(classes.positive)].name)
    );
    skipped.warnings.push(Warning::new("confidence_converted", message));
    let score = |(class, &confidence): (u8, &f64)| match class {
        LEFT_OUT => f64::NAN,
        class if class == classes.positive => confidence,
        _ => complement(confidence),
    };
    Ok(predicted_classes(table, predicted, classes, skipped)?
        .into_iter()
        .zip(confidences)
        .map(score)
        .collect())
}

/// Returns 1 - p without rounding noise, so that 1 - 0.64 equals the 0.36 that a user would type.
fn complement(probability: f64) -> f64 {
    let is_short = (probability * 1e12).round() / 1e12 == probability;
    if is_short { ((1.0 - probability) * 1e12).round() / 1e12 } else { 1.0 - probability }
}
