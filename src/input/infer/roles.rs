//! This module gives each column a role. The user's choice comes first. Otherwise a name proposes a role, and the
//! values must bear it out.

use std::ops::Deref;

use super::choices::{Choices, Role, find_column};
use super::guess::{Findings, Guess};
use super::{bookkeeping, confidence, counts, keys, ordinal, predictions, stacking, truth};
use crate::input::table::Table;

pub struct Roles {
    pub of_column: Vec<Role>,
    findings: Findings,
}

impl Deref for Roles {
    type Target = Findings;

    fn deref(&self) -> &Findings {
        &self.findings
    }
}

impl Roles {
    pub fn column(&self, role: Role) -> Option<usize> {
        self.of_column.iter().position(|&it| it == role)
    }

    pub fn columns(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.of_column.len()).filter(move |&column| self.of_column[column] == role)
    }
}

pub fn assign(tables: &[Table], choices: &Choices) -> Vec<Roles> {
    let mut guesses: Vec<Guess> = tables.iter().map(Guess::new).collect();
    apply_choices(&mut guesses, choices);
    for guess in &mut guesses {
        // A column that the user asked for may yet prove to be a confidence or, if it holds words, a predicted class.
        let asked = Vec::from_iter(asked_columns(guess.table, choices));
        for at in guess.open(|_, content| content.is_numeric).into_iter().filter(|at| asked.contains(at)) {
            guess.roles[at] = Some(Role::Score);
        }
        bookkeeping::give_roles(guess);
        // A covariate is no model, unless its name says that it is.
        for at in choices.covariates(&[guess.table]).filter_map(|name| find_column(guess.table, name)) {
            let name = &guess.names[at];
            if !(name.is_label() || name.is_score() || name.is_prediction()) {
                guess.roles[at].get_or_insert(Role::Unused);
            }
        }
        counts::give_roles(guess, choices);
        predictions::give_by_name(guess);
    }
    keys::find(&mut guesses);
    let classes = truth::settle(&mut guesses, choices);
    guesses.into_iter().map(|guess| finish(guess, &classes, choices)).collect()
}

pub fn asked_columns<'a>(table: &'a Table, choices: &'a Choices) -> impl Iterator<Item = usize> {
    choices.only.iter().filter_map(|name| find_column(table, name))
}

fn apply_choices(guesses: &mut [Guess], choices: &Choices) {
    for chosen in &choices.roles {
        let found = Vec::from_iter(guesses.iter().map(|guess| find_column(guess.table, &chosen.column)));
        // A solution file and a submission file may both call their column "target".
        let is_truth = |guess: &Guess, column: usize| guess.contents[column].could_be_classes();
        let any_truth =
            guesses.iter().zip(&found).any(|(guess, at)| at.is_some_and(|at| is_truth(guess, at)));
        for (guess, column) in guesses.iter_mut().zip(found) {
            if let Some(at) =
                column.filter(|&at| chosen.role != Role::Label || !any_truth || is_truth(guess, at))
            {
                guess.choose(at, chosen.role);
            }
        }
    }
}

/// Gives the roles that depend on the label's classes.
fn finish(mut guess: Guess, classes: &[String], choices: &Choices) -> Roles {
    predictions::give_by_values(&mut guess, classes);
    stacking::give_roles(&mut guess, classes);
    counts::ask_about_unnamed(&mut guess);
    for (role, _) in guess.roles.iter_mut().zip(&guess.table.columns).filter(|(_, column)| column.is_index) {
        role.get_or_insert(Role::Unused);
    }
    guess.give(Role::Score, |name, content| content.is_numeric || name.is_score() && content.distinct() > 10);
    let ordered = choices.orders.iter().filter_map(|(column, _)| find_column(guess.table, column));
    for at in asked_columns(guess.table, choices).chain(ordered) {
        guess.roles[at].get_or_insert(Role::Score);
    }
    if !guess.has(Role::Score) && !guess.has(Role::Prediction) {
        guess.give(Role::Score, |_, content| {
            content.distinct() > 2 && ordinal::usual_order(&content.keys).is_some()
        });
    }
    confidence::find(&mut guess, classes);
    Roles {
        of_column: guess.roles.iter().map(|role| role.unwrap_or(Role::Unused)).collect(),
        findings: guess.findings,
    }
}
