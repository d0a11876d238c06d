//! This module finds the columns that multiply rows. Their names are also common for measurements.

use super::choices::Role;
use super::content::looks_unique;
use super::guess::Guess;
use crate::text::words::quoted;

pub fn give_roles(guess: &mut Guess) {
    let named = guess.open(|name, content| {
        (name.is_count() || name.is_frequency()) && content.is_numeric && content.is_whole
    });
    for at in named {
        if !guess.has(Role::Count) && is_count(guess, at) {
            guess.roles[at] = Some(Role::Count);
            announce(guess, at, "count_guessed", "stands for as many cases as its", "");
        }
    }
    for at in guess.open(|name, content| name.is_weight() && !name.is_count() && content.is_numeric) {
        guess.roles[at] = Some(if guess.has(Role::Weight) { Role::Unused } else { Role::Weight });
        if guess.with(Role::Weight) == Some(at) {
            announce(guess, at, "weight_guessed", "counts as much as its", ", such as body weight");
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
            format!("Each row has an id of its own, and also a {}.", quoted(&guess.column(at).name));
        let advice = "Is that a count of cases, a measurement to use as a score, or neither?";
        guess.ask(at, message, advice, &["count", "score", "unused"]);
    }
    // Beside nothing but the label, it must be the score.
    others.len() > 1
}
