//! This module turns a table's score and prediction columns into model outputs.

use std::rc::Rc;

use super::choices::{Choices, Role, full_name};
use super::classes::Classes;
use super::confidence::whole_of;
use super::content::Keyed;
use super::families::{difference, merge_class_columns};
use super::output::{Kind, Output};
use super::per_class::PerClass;
use super::predictions::overlap;
use super::roles::{Roles, asked_columns};
use super::skipped_rows::SkippedRows;
use super::{numeric, ordinal};
use crate::input::column::Column;
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::table::Table;
use crate::stats::sample::{ClassIndex, LEFT_OUT};
use crate::text::words::quoted;

pub fn read(
    table: &Table,
    roles: &Roles,
    classes: &Classes,
    choices: &Choices,
    skipped: &mut SkippedRows,
) -> Result<Vec<Output>, InputError> {
    let asked = Vec::from_iter(asked_columns(table, choices));
    // If the user asked only for columns, the others are not read, so their errors do not matter.
    let is_wanted = |column: &usize| asked.len() < choices.only.len().max(1) || asked.contains(column);
    let output = |column: usize, scores, kind, per_class| {
        let name = table.columns[column].name.clone();
        Output { key: name.clone(), name, column, scores, lower: false, kind, per_class }
    };
    let mut outputs = Vec::new();
    for column in (0..table.columns.len()).filter(|&at| roles.of_column[at].is_score()).filter(is_wanted) {
        let is_confidence = roles.of_column[column] == Role::Confidence;
        if is_confidence
            && classes.all.len() > 2
            && roles.column(Role::Prediction).is_some()
            && !asked.contains(&column)
        {
            let reason =
                "it is the confidence in the predicted class, which gives no score for the other classes";
            let message = format!("{} is not used, because {reason}.", quoted(&table.columns[column].name));
            skipped.warnings.push(Warning::new("confidence_unused", message));
            continue;
        }
        let mut scores = match ordinal::read(table, column, choices)? {
            Some((ranks, warning)) => {
                skipped.warnings.push(warning);
                Rc::new(ranks)
            }
            None => numeric::read(table, column, choices, skipped)?,
        };
        if is_confidence {
            scores = Rc::new(from_confidence(table, roles, classes, column, &scores, skipped)?);
        }
        let kind = match Kind::of(&table.columns[column].name, &scores) {
            _ if !asked.is_empty() => Kind::NamedOutput,
            kind if roles.chosen.contains(&column) => kind.max(Kind::Probability),
            kind => kind,
        };
        let lower = classes.named_by(table, column).is_some_and(|class| class != classes.positive);
        outputs.push(Output { lower, ..output(column, scores, kind, None) });
    }
    merge_class_columns(&mut outputs, classes, &[&asked[..], &roles.chosen].concat(), &mut skipped.warnings);
    let scored = outputs.len();
    for column in roles.columns(Role::Prediction).filter(is_wanted) {
        let per_class = PerClass::of_predictions(&table.columns[column], classes);
        let is_chosen = roles.chosen.contains(&column) && roles.column(Role::Confidence).is_none();
        if !asked.contains(&column)
            && !is_chosen
            && !tells_more(&table.columns[column], per_class.as_ref(), classes, &outputs[..scored])
        {
            continue;
        }
        let predicted = match &per_class {
            Some(per_class) => per_class.predicted_labels(),
            None => predicted_classes(table, column, classes, skipped)?,
        };
        let flag = |class| if class == LEFT_OUT { f64::NAN } else { f64::from(class == classes.positive) };
        let scores = Rc::new(predicted.into_iter().map(flag).collect());
        outputs.push(output(
            column,
            scores,
            if asked.is_empty() { Kind::PredictedClass } else { Kind::NamedOutput },
            per_class,
        ));
    }
    Ok(outputs)
}

/// A predicted class is a model of its own, unless one of the scores is likely to be the same model's.
fn tells_more(column: &Column, per_class: Option<&PerClass>, classes: &Classes, scores: &[Output]) -> bool {
    if per_class.is_some_and(PerClass::predicts_many) {
        return scores.iter().all(|it| it.per_class.is_none());
    }
    let predicted = Keyed::of(column);
    let is_unrelated = |it: &Output| it.kind < Kind::Probability && overlap(&it.scores, &predicted);
    scores.is_empty()
        || predicted.keys.iter().all(|key| classes.index_of(key).is_some()) && scores.iter().all(is_unrelated)
}

fn predicted_classes(
    table: &Table,
    column: usize,
    classes: &Classes,
    skipped: &mut SkippedRows,
) -> Result<Vec<ClassIndex>, InputError> {
    let column = &table.columns[column];
    let mut predicted = classes.of_rows(column);
    for (row, class) in predicted.iter_mut().enumerate() {
        if *class != LEFT_OUT || classes.is_missing(&column.text(row)) {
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
    let Some(&(_, predicted)) = roles.confidences.iter().find(|it| it.0 == column && classes.all.len() <= 2)
    else {
        let message = "The probability of the predicted class gives a score only with two classes and a column of predictions.";
        let advice = "Export the probability of each class, unless this column is already a score.";
        let remedy = Remedy::Role { column: full_name(table, column), roles: vec!["score"] };
        return Err(InputError::new(message)
            .advice(advice)
            .remedy(remedy)
            .in_column(name)
            .within(&table.name));
    };
    let message = format!(
        "{} was read as the probability of the class predicted in {}, and converted to the probability of {}.",
        quoted(name),
        quoted(&table.columns[predicted].name),
        quoted(&classes.all[usize::from(classes.positive)].name)
    );
    skipped.warnings.push(Warning::new("confidence_converted", message));
    let whole = whole_of(confidences);
    let score = |(class, &confidence): (ClassIndex, &f64)| match class {
        LEFT_OUT => f64::NAN,
        class if class == classes.positive => confidence,
        _ => difference(whole, confidence),
    };
    Ok(predicted_classes(table, predicted, classes, skipped)?
        .into_iter()
        .zip(confidences)
        .map(score)
        .collect())
}
