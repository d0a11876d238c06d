//! This module weighs two files that give the same cases different labels. One of them may hold predictions.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashMap;

use super::choices::{Role, full_name};
use super::content::{is_running, rough_numbers};
use super::guess::Guess;
use super::keys::id_of;
use super::kind::Kind;
use super::label::{Claim, Evidence};
use super::shards::have_same_header;
use super::{confidence, predictions};
use crate::input::cell::{is_missing_label, label_key};
use crate::input::error::{InputError, Remedy};
use crate::input::names::meaning;
use crate::text::words::quoted_list;

const SAMPLED: usize = 2000;

/// An offer is one file's label column, with what speaks for it and against it.
pub struct Offer<'a> {
    guess: &'a Guess<'a>,
    column: usize,
    evidence: Evidence,
    /// This is the plainest output among the file's other columns, if there are any that could be scores.
    output: Option<Kind>,
    is_cut_from_a_score: bool,
}

impl<'a> Offer<'a> {
    pub fn new(guess: &'a Guess, claim: &Claim) -> Option<Self> {
        let column = *claim.columns.first().filter(|_| claim.is_sure)?;
        let scores = guess.score_columns().into_iter().filter(|at| !claim.columns.contains(at));
        let kinds = scores.map(|at| Kind::of(&guess.column(at).name, &rough_numbers(guess.column(at))));
        let predicts = guess.has(Role::Prediction);
        Some(Self {
            guess,
            column,
            evidence: claim.evidence,
            output: if predicts { Some(Kind::NamedOutput) } else { kinds.max() },
            is_cut_from_a_score: !predicts && predictions::is_cut_from_a_score(guess, column),
        })
    }

    /// Says which of two offers that disagree is the truth. `Equal` is a question for the user, and `None` is no dispute.
    pub fn against(&self, other: &Self) -> Option<Ordering> {
        let both = [self, other];
        if both.iter().all(|it| it.evidence == Evidence::ChoiceInFile) {
            return None;
        }
        let strength = |it: &Self| (it.evidence.max(Evidence::Name), !it.is_cut_from_a_score);
        let says_truth = |it: &Self| it.guess.names[it.column].says_truth();
        let order = strength(self).cmp(&strength(other));
        let may_be_predicted =
            |it: &&Self| it.evidence == Evidence::Name && confidence::follows(it.guess, it.column);
        // A stronger name settles the matter elsewhere, and so does a bare list of labels beside a model's scores.
        let is_clear = match both.map(|it| it.output) {
            _ if self.evidence != other.evidence => !both.iter().any(may_be_predicted),
            [None, Some(Kind::NamedOutput)] | [Some(Kind::NamedOutput), None] => {
                says_truth(self) == says_truth(other)
            }
            _ => false,
        };
        let is_dispute = (order.is_ne() || !is_clear) && !self.is_rival(other) && self.disagrees(other);
        is_dispute.then(|| order.then(says_truth(self).cmp(&says_truth(other))))
    }

    /// Returns whether each file holds its own model with its own labels, perhaps for another cohort.
    fn is_rival(&self, other: &Self) -> bool {
        let both = [self, other];
        let have_outputs = both.iter().all(|it| it.output >= Some(Kind::Probability));
        let are_numbered =
            both.iter().all(|it| it.key().first().is_none_or(|&at| is_running(it.guess.column(at))));
        let are_alike = match self.is_cut_from_a_score == other.is_cut_from_a_score {
            true => have_outputs || are_numbered,
            false => have_outputs && are_numbered,
        };
        both.iter().all(|it| it.output.is_some())
            && (are_alike || have_same_header(self.guess.table, other.guess.table))
    }

    fn key(&self) -> &[usize] {
        &self.guess.findings.key
    }

    /// Lists the id and the label of every `step`th row. Without a key, the id is the row's number.
    fn labels(&self, step: usize) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        let table = self.guess.table;
        (0..table.rows).step_by(step).map(move |row| {
            let id =
                if self.key().is_empty() { row.to_string().into() } else { id_of(table, self.key(), row) };
            (id, table.columns[self.column].text(row))
        })
    }

    fn disagrees(&self, other: &Self) -> bool {
        let rows = self.guess.table.rows;
        let can_match = self.key().len() == other.key().len()
            && (!self.key().is_empty() || rows == other.guess.table.rows);
        if !can_match
            || !self.guess.contents[self.column].has_classes(&other.guess.contents[other.column].keys)
        {
            return false;
        }
        let own = HashMap::<_, _>::from_iter(self.labels(rows / SAMPLED + 1));
        let differ = |a: &str, b: &str| {
            !is_missing_label(a) && !is_missing_label(b) && meaning(&label_key(a)) != meaning(&label_key(b))
        };
        other.labels(1).any(|(id, label)| own.get(&id).is_some_and(|own| differ(own, &label)))
    }

    pub fn question(&self, other: &Self) -> InputError {
        let names = Vec::from([self, other].map(|it| full_name(it.guess.table, it.column)));
        InputError::new(format!("{} give the same cases different labels.", quoted_list(&names)))
            .advice("Which holds the true class? The other is then a prediction.")
            .remedy(Remedy::Label(names))
    }
}
