//! This module checks a reading against its files. Where there is doubt, it tries every answer before it asks.

use super::checks::{CHECKS, Candidate};
use super::prelude::*;
use super::propose::Files;
use super::refusals;
use super::several_labels::Pairs;
use crate::input::build::skipped_rows::SkippedRows;
use crate::input::build::{self, Dataset};
use crate::input::lookup::find_columns;
use crate::input::reading::Reading;

/// Each answer takes a pass over the rows, so only this many are tried and shown.
const MOST_ANSWERS: usize = 12;
/// An answer may lead to another question. It is shown if a result comes within this many questions.
const MOST_QUESTIONS: usize = 4;

/// The user has seen the numbers of an open or a stored analysis, so the checks do not stop it with a question.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Checks {
    Run,
    Skip,
}

type Attempt = (Reading, Result<Dataset>);

pub fn decide(files: &Files, choices: &Choices, checks: Checks) -> Attempt {
    decide_within(files, choices, checks, MOST_QUESTIONS)
}

fn decide_within(files: &Files, choices: &Choices, checks: Checks, questions_left: usize) -> Attempt {
    let (reading, asked) = match attempt(files, choices, checks) {
        (reading, Err(error)) if error.question.is_some() => (reading, error),
        attempt => return attempt,
    };
    let mut question = question_to_try(files, choices, &reading, &asked);
    // A lone answer asks for consent, and answers that are not listed cannot be tried.
    let is_whole = question.answers.len() > 1 && question.other.is_none() && !question.lacks_file;
    let are_alike = keep_survivors(files, choices, &asked, &mut question.answers);
    let Some(answer) = question.answers.first().filter(|_| is_whole && are_alike && questions_left > 0)
    else {
        return (reading, Err(asked.asking(question)));
    };
    let answered = decide_within(files, &choices.and(&answer.change), checks, questions_left - 1);
    announced(answered, files, &asked, answer)
}

/// Returns the question with the answers that are to be tried.
fn question_to_try(files: &Files, choices: &Choices, reading: &Reading, asked: &InputError) -> Question {
    let mut question = asked.question.as_deref().cloned().unwrap_or_default();
    let has_many_labels = reading.files.iter().any(|file| file.with_reason(Reason::CouldBeLabel).count() > 1);
    if has_many_labels && !choices.multi_label && Pairs::find(files, choices).is_some() {
        let several = Choices { multi_label: true, ..Choices::default() };
        question.answers.insert(0, Answer::new("There are several labels", several));
    }
    if question.answers.len() > MOST_ANSWERS && question.answers[0].sheet.is_none() {
        question.answers.truncate(MOST_ANSWERS);
        let option = if has_many_labels { "--label COLUMN" } else { "--positive VALUE" };
        question.other.get_or_insert(option.into());
    }
    question
}

/// Drops the answers that lead to no result, and returns whether the others all give the same numbers.
fn keep_survivors(files: &Files, choices: &Choices, asked: &InputError, answers: &mut Vec<Answer>) -> bool {
    let (mut first, mut are_alike) = (None::<Box<Dataset>>, true);
    answers.retain(|answer| {
        // Each sheet was tried when its file was read.
        let outcome = match answer.sheet {
            Some(_) => Trial::Question,
            None => trial(files, &choices.and(&answer.change), asked, MOST_QUESTIONS),
        };
        match (outcome, &first) {
            (Trial::Refused, _) => return false,
            (Trial::Question, _) => are_alike = false,
            (Trial::Result(dataset), Some(first)) => are_alike &= first.has_same_rows(&dataset),
            (Trial::Result(dataset), None) => first = Some(dataset),
        }
        true
    });
    are_alike
}

/// Says that an answer was taken for the user, since no other answer gives another result.
fn announced(
    (mut reading, mut dataset): Attempt,
    files: &Files,
    asked: &InputError,
    answer: &Answer,
) -> Attempt {
    for (table, file) in files.tables.iter().zip(&mut reading.files) {
        for at in find_columns(table, answer.change.roles.iter().map(|chosen| &chosen.column)) {
            file.roles[at] = Some((file.role(at), Reason::OnlySurvivor));
        }
    }
    if let Ok(dataset) = &mut dataset {
        let (doubt, taken) = (&asked.message, quoted(&answer.text));
        let message =
            format!("{doubt} The answer {taken} was taken, because no other gives a different result.");
        dataset.warnings.push(Warning::new(WarningCode::ReadingGuessed, message));
    }
    (reading, dataset)
}

enum Trial {
    Result(Box<Dataset>),
    /// Another question follows, and it has an answer that leads to a result.
    Question,
    Refused,
}

/// The checks are left out of a trial, because each of them has an answer that keeps the reading.
fn trial(files: &Files, choices: &Choices, asked: &InputError, questions_left: usize) -> Trial {
    let error = match attempt(files, choices, Checks::Skip).1 {
        Ok(dataset) => return Trial::Result(dataset.into()),
        Err(error) => error,
    };
    let is_new = (&error.place, &error.message) != (&asked.place, &asked.message);
    let leads_on = |next: &Question| {
        let is_answered_freely = match next.lacks_file {
            true => !asked.question.as_ref().is_some_and(|question| question.lacks_file),
            false => next.answers.is_empty() && next.other.is_some(),
        };
        let survives = |answer: &Answer| {
            !matches!(trial(files, &choices.and(&answer.change), &error, questions_left - 1), Trial::Refused)
        };
        // A wrong label also leaves a file without scores, so only the rows that cannot be read excuse that.
        is_answered_freely && (!next.lacks_file || choices.skip_bad_rows)
            || next.answers.iter().take(3).any(survives)
    };
    let may_succeed = is_new && questions_left > 0 && error.question.as_deref().is_some_and(leads_on);
    if may_succeed { Trial::Question } else { Trial::Refused }
}

fn attempt(files: &Files, choices: &Choices, checks: Checks) -> Attempt {
    if !choices.multi_label {
        return of_one_label(files, choices, checks);
    }
    let found = Pairs::find(files, choices)
        .ok_or_else(Pairs::not_found)
        .and_then(|pairs| Ok((pairs.opened(files.tables, choices)?, pairs)));
    let (opened, pairs) = match found {
        Ok(found) => found,
        Err(error) => return (files.propose(choices), Err(error)),
    };
    let of_label = pairs.choices_for(opened.unwrap_or(0), files.tables, choices);
    let (reading, dataset) =
        of_one_label(files, &of_label, if opened.is_some() { checks } else { Checks::Skip });
    let with_labels = |mut dataset: Dataset| {
        dataset.doubt = None;
        if opened.is_none() {
            pairs.add_label_sets(files.tables, &mut dataset)?;
        }
        Ok(dataset)
    };
    (reading, dataset.and_then(with_labels))
}

fn of_one_label(files: &Files, choices: &Choices, checks: Checks) -> Attempt {
    let reading = files.propose(choices);
    let dataset = checked(files, choices, &reading, checks);
    (reading, dataset)
}

fn checked(files: &Files, choices: &Choices, reading: &Reading, checks: Checks) -> Result<Dataset> {
    let (tables, files) = (files.tables, &files.evidence(choices, reading));
    tables.iter().try_for_each(|table| check_rows(table, choices))?;
    reading.doubt.clone().or_else(|| refusals::lack(tables, files)).map_or(Ok(()), Err)?;
    let mut dataset = build::dataset(tables, reading, choices)?;
    if checks == Checks::Run && !choices.from_arrays {
        CHECKS.iter().find_map(|check| check(Candidate { files, dataset: &dataset })).map_or(Ok(()), Err)?;
    }
    dataset.doubt = reason_to_confirm(files, &dataset);
    Ok(dataset)
}

fn check_rows(table: &Table, choices: &Choices) -> Result<()> {
    SkippedRows::check_ragged(table, choices.skip_bad_rows)?;
    let message = match (table.rows, table.columns.len()) {
        (0, 0) => "This file is empty.",
        (0, _) => "This file has a header but no rows of data.",
        _ => return Ok(()),
    };
    let advice = "It needs a row for each case, with its true label and a score.";
    Err(InputError::new(message).advice(advice).within(&table.name))
}

/// Says why the page should show the roles above the result, for the user to confirm once.
fn reason_to_confirm(files: &[Evidence], dataset: &Dataset) -> Option<String> {
    let widest = files.iter().map(|file| file.profiles.len()).max().unwrap_or(0);
    let kinds = || dataset.models.iter().map(|model| model.kind);
    if widest > 3 && files.iter().any(|file| file.with_reason(Reason::TwoValues).next().is_some()) {
        Some(format!("No column is named like a label, so {} is a guess.", quoted(&dataset.classes.label)))
    } else if kinds().count() > 2
        && kinds().min() < Some(Kind::PredictedClass)
        && kinds().max() < Some(Kind::NamedOutput)
    {
        Some("No column is named like a model's output, so every column of numbers is a score.".into())
    } else {
        let is_wide = widest > 12 && dataset.models.iter().all(|model| model.per_class.is_none());
        is_wide.then(|| format!("This table has {}.", counted(widest, "column")))
    }
}
