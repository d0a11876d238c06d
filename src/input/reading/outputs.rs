//! Turns a table's score columns into what each model put out. Columns named after the classes are one model.

use std::rc::Rc;

use super::choices::{Choices, Role, find_column};
use super::classes::{self, Classes};
use super::ledger::Ledger;
use super::names::{Name, is_noun};
use super::numeric;
use super::roles::Roles;
use crate::input::cell::label_key;
use crate::input::table::Table;
use crate::input::trouble::{InputError, Warning, listed, quoted};
use crate::stats::sample::LEFT_OUT;

#[derive(Clone)]
pub struct Output {
    pub name: String,
    pub column: usize,
    /// For the positive class.
    pub scores: Rc<Vec<f64>>,
}

pub fn read(
    table: &Table,
    roles: &Roles,
    classes: &Classes,
    choices: &Choices,
    ledger: &mut Ledger,
) -> Result<Vec<Output>, InputError> {
    let asked: Vec<usize> = choices.only.iter().filter_map(|name| find_column(table, name)).collect();
    // When every name is a column's, a fault in any other column is no obstacle.
    let is_wanted = |column: &usize| asked.len() < choices.only.len().max(1) || asked.contains(column);
    let mut outputs = Vec::new();
    for column in (0..table.columns.len()).filter(|&at| roles.of_column[at].is_score()).filter(is_wanted) {
        let mut scores = numeric::read(table, column, choices, ledger)?;
        if roles.of_column[column] == Role::Confidence {
            scores = Rc::new(from_confidence(table, roles, classes, column, &scores, ledger)?);
        }
        outputs.push(Output { name: table.columns[column].name.clone(), column, scores });
    }
    merge_class_columns(&mut outputs, classes, &asked, &mut ledger.warnings);
    let has_scores = !outputs.is_empty();
    for column in
        roles.columns(Role::Prediction).filter(|it| asked.contains(it) || !has_scores && is_wanted(it))
    {
        let flag = |class| if class == LEFT_OUT { f64::NAN } else { f64::from(class == classes.positive) };
        let scores =
            Rc::new(predicted_classes(table, column, classes, ledger)?.into_iter().map(flag).collect());
        outputs.push(Output { name: table.columns[column].name.clone(), column, scores });
    }
    Ok(outputs)
}

fn predicted_classes(
    table: &Table,
    column: usize,
    classes: &Classes,
    ledger: &mut Ledger,
) -> Result<Vec<u8>, InputError> {
    let column = &table.columns[column];
    let mut predicted = classes.of_rows(column);
    for (row, class) in predicted.iter_mut().enumerate() {
        if *class != LEFT_OUT || classes::is_missing(&column.text(row)) {
            continue;
        }
        // With rows of one class only, the other class is known from the predictions alone.
        if classes.all.len() == 1 {
            *class = 1;
        } else {
            ledger.bad_cell(row, column, "is not one of the label's classes")?;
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
    ledger: &mut Ledger,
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
    ledger.warnings.push(Warning::new("confidence_converted", message));
    let score = |(class, &confidence): (u8, &f64)| match class {
        LEFT_OUT => f64::NAN,
        class if class == classes.positive => confidence,
        _ => complement(confidence),
    };
    Ok(predicted_classes(table, predicted, classes, ledger)?
        .into_iter()
        .zip(confidences)
        .map(score)
        .collect())
}

/// 1 - 0.64 should be the 0.36 that a user would type, not its neighbour.
fn complement(probability: f64) -> f64 {
    let is_short = (probability * 1e12).round() / 1e12 == probability;
    if is_short { ((1.0 - probability) * 1e12).round() / 1e12 } else { 1.0 - probability }
}

/// The ways to read a name as a stem and a class: `prob_yes`, `p1`, `probability[1]`, `yes_prob`, `yes`.
fn readings(name: &str) -> Vec<(String, &str)> {
    let name = name.trim_end_matches([']', ')']);
    let mut readings = vec![(String::new(), name)];
    for (at, c) in name.char_indices().skip(1) {
        let before = name[..at].chars().next_back().unwrap_or(' ');
        let starts_word = !before.is_alphanumeric() || before.is_alphabetic() && !c.is_lowercase();
        if starts_word && before != '-' && (c.is_alphanumeric() || c == '-') {
            readings.push((name[..at].into(), &name[at..]));
        }
        if c == '_' || c == ' ' {
            readings.push((format!("*{}", &name[at..]), &name[..at]));
        }
    }
    readings
}

fn sum_to_one(members: &[&Output]) -> bool {
    let rows = members[0].scores.len();
    let sums =
        (0..rows).step_by(rows / 2000 + 1).map(|row| members.iter().map(|it| it.scores[row]).sum::<f64>());
    let sums: Vec<f64> = sums.filter(|sum| !sum.is_nan()).collect();
    let slack = 0.011 * members.len() as f64;
    !sums.is_empty()
        && [1.0, 100.0].iter().any(|whole| sums.iter().all(|sum| (sum / whole - 1.0).abs() <= slack))
}

/// Score columns that are one model.
struct Family {
    /// Indices among the outputs, with the class that each stands for where that has rows.
    members: Vec<(usize, Option<u8>)>,
    are_probabilities: bool,
    by_position: bool,
}

fn family_of(stem: &str, outputs: &[Output], classes: &Classes) -> Option<Family> {
    let ending = |output: &'_ Output| {
        readings(&output.name).into_iter().find(|(it, _)| it == stem).map(|(_, end)| end.to_string())
    };
    let relatives: Vec<(usize, String)> =
        outputs.iter().enumerate().filter_map(|(at, it)| Some((at, ending(it)?))).collect();
    let by_name = |ending: &str| {
        let spelled = || {
            classes.all.iter().position(|class| Name::of(&class.name).as_str() == Name::of(ending).as_str())
        };
        classes
            .index_of(ending)
            .or_else(|| spelled().filter(|_| ending.parse::<f64>().is_err()).map(|at| at as u8))
    };
    let is_own_name = |ending: &str| classes.all.iter().any(|class| class.key == label_key(ending));
    let numbered: Vec<&(usize, String)> =
        relatives.iter().filter(|(_, ending)| ending.parse::<u8>().is_ok()).collect();
    let counts_from_zero = numbered.iter().enumerate().all(|(at, (_, ending))| *ending == at.to_string());
    let by_position = counts_from_zero
        && numbered.len() == classes.all.len()
        && !numbered.iter().all(|(_, ending)| is_own_name(ending));
    let named: Vec<(usize, Option<u8>)> = match by_position {
        true => numbered.iter().enumerate().map(|(class, (at, _))| (*at, Some(class as u8))).collect(),
        false => {
            relatives.iter().map(|(at, ending)| (*at, by_name(ending))).filter(|it| it.1.is_some()).collect()
        }
    };
    let sums = |members: &[(usize, Option<u8>)]| {
        members.len() > 1 && sum_to_one(&members.iter().map(|&(at, _)| &outputs[at]).collect::<Vec<_>>())
    };
    let all: Vec<(usize, Option<u8>)> = relatives.iter().map(|(at, ending)| (*at, by_name(ending))).collect();
    if named.iter().filter(|(_, class)| *class == Some(classes.positive)).count() != 1 {
        return None;
    }
    // A rare further class hardly shows in the sum of the others, so all relatives are tried first.
    if !by_position && sums(&all) {
        return Some(Family { members: all, are_probabilities: true, by_position });
    }
    let are_probabilities = sums(&named);
    // model_0 and model_1 are two models, but logit_0 and logit_1 or risk_low and risk_high are one.
    let is_vector = stem.ends_with('[') || stem.to_lowercase().contains("logit");
    let are_words =
        !by_position && relatives.iter().any(|(_, it)| it.parse::<f64>().is_err() && by_name(it).is_some());
    let is_family = are_probabilities || named.len() == classes.all.len().max(2) && (is_vector || are_words);
    is_family.then_some(Family { members: named, are_probabilities, by_position })
}

fn merge_class_columns(
    outputs: &mut Vec<Output>,
    classes: &Classes,
    asked: &[usize],
    warnings: &mut Vec<Warning>,
) {
    let mut stems: Vec<String> =
        outputs.iter().flat_map(|it| readings(&it.name)).map(|(stem, _)| stem).collect();
    stems.sort_unstable();
    let mut shared: Vec<&String> =
        stems.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| &pair[0]).collect();
    shared.dedup();
    let mut families: Vec<Family> = Vec::new();
    for family in shared.into_iter().rev().filter_map(|stem| family_of(stem, outputs, classes)) {
        let is_taken =
            |at: usize| families.iter().any(|other| other.members.iter().any(|member| member.0 == at));
        if !family.members.iter().any(|member| is_taken(member.0)) {
            families.push(family);
        }
    }
    let has_probabilities = families.iter().any(|family| family.are_probabilities);
    let mut dropped = Vec::new();
    for family in &families {
        let names: Vec<&str> = family.members.iter().map(|&(at, _)| outputs[at].name.as_str()).collect();
        // Spark writes the same model twice, as margins and as probabilities.
        let is_twin = has_probabilities && names[0].starts_with("rawPrediction");
        let (kept, others): (Vec<_>, Vec<_>) =
            family.members.iter().partition(|(_, class)| *class == Some(classes.positive) && !is_twin);
        dropped.extend(others.iter().map(|&(at, _): &(usize, Option<u8>)| outputs[at].column));
        let Some(&(kept, _)) = kept.first() else { continue };
        let (kept, positive) =
            (quoted(&outputs[kept].name), quoted(&classes.all[usize::from(classes.positive)].name));
        if family.by_position && classes.all.iter().any(|class| is_noun(&class.key)) {
            let message = format!(
                "{kept} was taken as the score for {positive}, by the alphabetical order of the classes."
            );
            warnings.push(Warning::new("class_order_guessed", message));
        }
        if !family.are_probabilities {
            let message = format!(
                "{} are one model's scores for each class, but do not sum to 1. {kept} is used as it stands.",
                listed(&names)
            );
            warnings.push(Warning::new("class_scores_unnormalised", message));
        }
    }
    outputs.retain(|output| !dropped.contains(&output.column) || asked.contains(&output.column));
}
