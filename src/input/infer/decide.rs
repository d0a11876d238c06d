//! This module checks a reading against its files. Where there is doubt, it tries every answer before it asks.

use super::checks::{CHECKS, Candidate};
use super::propose::{Draft, Files};
use super::refusals;
use super::several_labels::Pairs;
use crate::input::build::skipped_rows::SkippedRows;
use crate::input::build::{self, Dataset};
use crate::input::choices::Choices;
use crate::input::error::{InputError, Warning};
use crate::input::kind::Kind;
use crate::input::question::{Answer, Question};
use crate::input::reading::Reading;
use crate::input::reason::Reason;
use crate::input::table::Table;
use crate::text::words::quoted;

/// Each answer takes a pass over the rows, so only so many are tried and offered.
const MOST_ANSWERS: usize = 12;
/// An answer may lead to another question. It is offered if a result comes within so many.
const MOST_QUESTIONS: usize = 4;

/// The user has seen the numbers of an open or a stored analysis, so the checks do not stop it with a question.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Checks {
    Run,
    Skip,
}

type Attempt = (Reading, Result<Dataset, InputError>);

pub fn decide(files: &Files, choices: &Choices, checks: Checks) -> Attempt {
    let (reading, mut error) = match attempt(files, choices, checks) {
        (reading, Err(error)) => (reading, error),
        found => return found,
    };
    let Some(question) = error.question.as_mut() else { return (reading, Err(error)) };
    if question.answers.len() > 1
        && !choices.multi_label
        && reading.files.iter().any(|file| file.with_reason(Reason::CouldBeLabel).next().is_some())
        && Pairs::find(files, choices).is_some()
    {
        question.answers.insert(
            0,
            Answer::new("There are several labels", Choices { multi_label: true, ..Choices::default() }),
        );
    }
    let offered = question.answers.len();
    if offered > MOST_ANSWERS {
        question.answers.truncate(MOST_ANSWERS);
        question.other.get_or_insert("--label COLUMN or --positive VALUE".into());
    }
    let (mut first, mut are_alike, mut survivors) = (None::<Dataset>, true, Vec::new());
    let asked = error.clone();
    let Some(question) = error.question.as_mut() else { return (reading, Err(error)) };
    for answer in std::mem::take(&mut question.answers) {
        match answer
            .sheet
            .is_none()
            .then(|| trial(files, &choices.and(&answer.change), &asked, MOST_QUESTIONS))
        {
            Some(Trial::Refused) => continue,
            Some(Trial::Result(dataset)) => match &first {
                Some(first) => are_alike &= first.has_same_rows(&dataset),
                None => first = Some(*dataset),
            },
            Some(Trial::Question) | None => are_alike = false,
        }
        survivors.push(answer);
    }
    // A lone answer asks for consent, and a missing file is no answer that could be tried.
    if let Some(answer) = survivors
        .first()
        .filter(|_| are_alike && (2..=MOST_ANSWERS).contains(&offered) && !question.lacks_file)
    {
        drop(first);
        return settled(files, choices, checks, &reading, answer, &asked);
    }
    question.answers = survivors;
    (reading, Err(error))
}

/// Reads the files by an answer that the user need not give, since no other answer gives another result.
fn settled(
    files: &Files,
    choices: &Choices,
    checks: Checks,
    before: &Reading,
    answer: &Answer,
    asked: &InputError,
) -> Attempt {
    let (mut reading, mut dataset) = decide(files, &choices.and(&answer.change), checks);
    for (file, before) in reading.files.iter_mut().zip(&before.files) {
        for (role, _) in file
            .roles
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| !before.is_chosen(*at))
            .filter_map(|(at, role)| Some((role.as_mut()?, at)))
        {
            role.1 = if role.1 == Reason::Chosen { Reason::OnlySurvivor } else { role.1 };
        }
    }
    if let Ok(dataset) = &mut dataset {
        let message = format!(
            "{} The answer {} was taken, because no other gives a different result.",
            asked.message,
            quoted(&answer.text)
        );
        dataset.warnings.push(Warning::new("reading_guessed", message));
    }
    (reading, dataset)
}

enum Trial {
    Result(Box<Dataset>),
    /// Another question follows, and it has an answer that leads to a result.
    Question,
    Refused,
}

/// The checks are left out of a trial, because each of them offers an answer that keeps the reading.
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
    if is_new && questions_left > 0 && error.question.as_deref().is_some_and(leads_on) {
        Trial::Question
    } else {
        Trial::Refused
    }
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
        Err(error) => return (Draft::new(files, choices).reading, Err(error)),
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
    let draft = Draft::new(files, choices);
    let dataset = checked(&draft, checks);
    (draft.reading, dataset)
}

fn checked(draft: &Draft, checks: Checks) -> Result<Dataset, InputError> {
    let (tables, files) = (draft.files.tables, &draft.evidence());
    tables.iter().try_for_each(|table| check_rows(table, draft.choices))?;
    draft.reading.doubt.clone().or_else(|| refusals::lack(tables, files)).map_or(Ok(()), Err)?;
    let mut dataset = build::dataset(tables, &draft.reading, draft.choices)?;
    if checks == Checks::Run && !draft.choices.from_arrays {
        CHECKS.iter().find_map(|check| check(Candidate { files, dataset: &dataset })).map_or(Ok(()), Err)?;
    }
    dataset.doubt = reason_to_confirm(draft, &dataset);
    Ok(dataset)
}

fn check_rows(table: &Table, choices: &Choices) -> Result<(), InputError> {
    SkippedRows::check_ragged(table, choices.skip_bad_rows)?;
    let message = match (table.rows, table.columns.len()) {
        (0, 0) => "This file is empty.",
        (0, _) => "This file has a header but no rows of data.",
        _ => return Ok(()),
    };
    Err(InputError::new(message)
        .advice("It needs a row for each case, with its true label and a score.")
        .within(&table.name))
}

/// Says why the page should show the roles above the result, for the user to confirm once.
fn reason_to_confirm(draft: &Draft, dataset: &Dataset) -> Option<String> {
    let widest = draft.files.tables.iter().map(|table| table.columns.len()).max().unwrap_or(0);
    let kinds = || dataset.models.iter().map(|model| model.kind);
    if widest > 3
        && draft.reading.files.iter().any(|file| file.with_reason(Reason::TwoValues).next().is_some())
    {
        Some(format!("No column is named like a label, so {} is a guess.", quoted(&dataset.classes.label)))
    } else if kinds().count() > 2
        && kinds().min() < Some(Kind::PredictedClass)
        && kinds().max() < Some(Kind::NamedOutput)
    {
        Some("No column is named like a model's output, so every column of numbers is a score.".into())
    } else {
        let is_wide = widest > 12 && dataset.models.iter().all(|model| model.per_class.is_none());
        is_wide.then(|| format!("This table has {widest} columns."))
    }
}
