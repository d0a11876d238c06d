//! This module finds the columns that multiply rows. Their names are also common for measurements.

use super::choices::{Choices, Role};
use super::content::{looks_unique, rough_numbers};
use super::guess::Guess;
use super::numeric::decimal_mark;
use crate::text::words::quoted;

pub fn give_roles(guess: &mut Guess, choices: &Choices) {
    for at in guess.open(|name, content| (name.is_count() || name.is_frequency()) && content.is_numeric) {
        if !guess.has(Role::Count) && is_whole(guess, at, choices) && is_count(guess, at) {
            guess.roles[at] = Some(Role::Count);
            announce(guess, at, "count_guessed", "represents the number of cases given in", "");
        }
    }
    for at in guess.open(|name, content| name.is_weight() && !name.is_count() && content.is_numeric) {
        guess.roles[at] = Some(if guess.has(Role::Weight) { Role::Unused } else { Role::Weight });
        if guess.with(Role::Weight) == Some(at) {
            announce(guess, at, "weight_guessed", "is weighted by", ", such as body weight");
        }
    }
    let is_empty =
        |&at: &usize| guess.names[at].is_weight() && guess.contents[at].is_empty && !guess.is_chosen(at);
    if let Some(at) = (0..guess.roles.len()).find(is_empty) {
        guess.warn(
            "count_empty",
            format!("{} has no values, so it is not used.", quoted(&guess.column(at).name)),
        );
    }
}

/// The decimal mark decides whether 3.300 is a whole number.
fn is_whole(guess: &Guess, at: usize, choices: &Choices) -> bool {
    decimal_mark(guess.table, guess.column(at), choices).map_or(guess.contents[at].is_whole, |mark| {
        guess.column(at).numbers(mark).values.iter().all(|value| value.fract() == 0.0 || value.is_nan())
    })
}

/// Asks about whole numbers beside a label and one score, if no two rows have the same label and score.
pub fn ask_about_unnamed(guess: &mut Guess) {
    let Some(label) = guess.with(Role::Label).filter(|_| !guess.has(Role::Count)) else { return };
    let others = (0..guess.roles.len()).filter(|&at| at != label && Some(at) != guess.findings.index);
    let [a, b] = Vec::from_iter(others)[..] else { return };
    for (score, at) in [(a, b), (b, a)] {
        let (name, content, levels) = (&guess.names[at], &guess.contents[at], &guess.contents[score]);
        let is_full_grid = levels.distinct() > 1
            && levels.distinct().checked_mul(guess.contents[label].distinct()) == Some(guess.table.rows)
            && levels.could_be_levels(&guess.names[score]);
        // A frequency is often a measurement, but its short forms are what programs call a count.
        let is_named = name.is_frequency() && name.as_str() != "frequency";
        if (is_full_grid || is_named)
            && guess.roles[at].is_none()
            && matches!(guess.roles[score], None | Some(Role::Score | Role::Prediction))
            && content.is_numeric
            && content.is_whole
            && !(content.is_two_valued() && content.has_key("0")
                || name.is_score()
                || name.is_prediction()
                || name.is_covariate())
            && rough_numbers(guess.column(at)).iter().all(|&value| value >= 0.0)
            && looks_unique(&[guess.column(label), guess.column(score)])
        {
            let [label, score, name] = [label, score, at].map(|at| quoted(&guess.column(at).name));
            let message = format!(
                "Each row has a different combination of {label} and {score}, as in a table of counts."
            );
            return guess.ask(
                at,
                message,
                &format!("Is {name} a count of cases, or a score?"),
                &["count", "score"],
            );
        }
    }
}

fn announce(guess: &mut Guess, at: usize, code: &str, effect: &str, example: &str) {
    let name = quoted(&guess.column(at).name);
    guess.warn(
        code,
        format!("Each row {effect} {name}. If that column is a measurement{example}, give it another role."),
    );
}

fn is_count(guess: &mut Guess, at: usize) -> bool {
    let others =
        Vec::from_iter((0..guess.roles.len()).filter(|&it| it != at && Some(it) != guess.findings.index));
    let is_measured = |&it: &usize| guess.contents[it].is_numeric && !guess.contents[it].is_two_valued();
    let has_scores = others.iter().filter(|&&it| guess.roles[it].is_none_or(Role::is_score)).any(is_measured);
    if !guess.names[at].is_count() {
        // A frequency table has one row for each combination of its other columns, and their values repeat.
        let columns = Vec::from_iter(others.iter().map(|&it| guess.column(it)));
        return looks_unique(&columns) && columns.iter().all(|&column| !looks_unique(&[column]));
    }
    if guess.has(Role::Id) && has_scores {
        let message =
            format!("Each row has its own ID, and also a value in {}.", quoted(&guess.column(at).name));
        let advice = "Is that a count of cases, a measurement to use as a score, or neither?";
        guess.ask(at, message, advice, &["count", "score", "unused"]);
    }
    // Beside nothing but the label, it must be the score.
    others.len() > 1
}
