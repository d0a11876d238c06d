//! This module chooses the labels for all the files together, so that a file of scores cannot overrule the truth.

use super::choices::{Choices, Role, full_name};
use super::class_names::subjects;
use super::disputes::Offer;
use super::guess::Guess;
use super::label::{self, Claim, Evidence};
use crate::input::names::Name;
use crate::text::words::quoted;

/// Gives the label role, and returns the keys of the classes.
pub fn settle(guesses: &mut [Guess], choices: &Choices) -> Vec<String> {
    let claims = Vec::from_iter(guesses.iter().map(|guess| claim_of(guess, guesses, choices)));
    let is_truth_file = |at: usize| claims[at].is_sure && has_only(&guesses[at], &claims[at].columns);
    let offers = guesses.iter().zip(&claims).filter(|_| claims.len() > 1);
    let offers = Vec::from_iter(offers.map(|(guess, claim)| Offer::new(guess, claim)));
    let overruling = |at: usize| {
        let (own, has_key) = (claims[at].evidence, !guesses[at].findings.key.is_empty());
        (0..claims.len()).filter(|&other| other != at && own < Evidence::ChoiceInFile).find(|&other| {
            let theirs = claims[other].evidence;
            if let (Some(own), Some(theirs)) = (&offers[at], &offers[other])
                && let Some(order) = own.against(theirs)
            {
                return order.is_lt();
            }
            match (is_truth_file(at), is_truth_file(other)) {
                (false, true) => theirs >= own,
                (true, _) => theirs > own,
                (false, false) => own == Evidence::TwoValues && theirs > own && has_key,
            }
        })
    };
    let verdicts = Vec::from_iter(
        (0..claims.len()).map(|at| (overruling(at).map(|it| guesses[it].table), is_truth_file(at))),
    );
    let standing = offers.iter().zip(&verdicts).filter(|(_, verdict)| verdict.0.is_none());
    let standing = Vec::from_iter(standing.filter_map(|(offer, _)| offer.as_ref()));
    let rival = standing.iter().skip(1).find(|other| standing[0].against(other).is_some());
    if let Some(question) = rival.map(|other| standing[0].question(other)) {
        guesses[0].findings.question = Some(question);
    }
    let mut classes = Vec::new();
    for ((guess, claim), (overruled_by, is_bare)) in guesses.iter_mut().zip(claims).zip(verdicts) {
        let Some(&first) = claim.columns.first() else { continue };
        match overruled_by {
            Some(truth)
                if claim.is_sure
                    && (claim.evidence >= Evidence::Name || is_bare && guess.names[first].is_label()) =>
            {
                guess.roles[first] = Some(Role::Prediction);
                guess.findings.chosen.retain(|&it| it != first);
                let (name, file) = (quoted(&guess.column(first).name), &guess.table.name);
                let message = format!(
                    "{name} in {file} was taken as a predicted class, because {} holds the labels.",
                    truth.name
                );
                if !is_bare {
                    guess.warn("label_overruled", message);
                }
            }
            Some(_) => {}
            None if !claim.is_sure => guess.findings.label_candidates = claim.columns,
            None if is_libsvm_output(guess, first) => guess.roles[first] = Some(Role::Prediction),
            None => {
                claim.columns.iter().for_each(|&twin| guess.roles[twin] = Some(Role::Unused));
                guess.roles[first] = Some(Role::Label);
                guess.findings.has_weak_label = claim.evidence == Evidence::TwoValues;
                classes.extend_from_slice(&guess.contents[first].keys);
                set_aside_other_labels(guess, first);
            }
        }
    }
    classes.sort_unstable();
    classes.dedup();
    classes
}

/// Returns whether these columns are all that a table could offer as a score or a prediction.
fn has_only(guess: &Guess, columns: &[usize]) -> bool {
    !columns.is_empty()
        && !guess.has(Role::Prediction)
        && guess.score_columns().iter().all(|at| columns.contains(at))
}

fn claim_of(guess: &Guess, all: &[Guess], choices: &Choices) -> Claim {
    let sure = |evidence, column| Claim { evidence, columns: vec![column], is_sure: true };
    if let Some(at) = guess.with(Role::Label) {
        let is_in_file = choices.roles.iter().any(|it| it.column == full_name(guess.table, at));
        return sure(if is_in_file { Evidence::ChoiceInFile } else { Evidence::Choice }, at);
    }
    // A label that was corrected in one file is also the label in the others that have such a column.
    let corrected = all.iter().filter_map(|other| Some(other.names[other.with(Role::Label)?].as_str()));
    let namesakes = guess
        .open(|name, content| content.could_be_classes() && corrected.clone().any(|it| it == name.as_str()));
    match namesakes.first() {
        Some(&at) => sure(Evidence::Choice, at),
        None => label::claim(guess, all.len() == 1),
    }
}

/// Detects LIBSVM output. Its header is `labels` and then the classes, and `labels` holds predictions.
fn is_libsvm_output(guess: &Guess, column: usize) -> bool {
    let (columns, format) = (&guess.table.columns, &guess.table.format);
    let names_classes = columns.len() > 2 && columns[1..].iter().all(|it| it.name.parse::<i32>().is_ok());
    column == 0
        && columns[0].name == "labels"
        && names_classes
        && format.starts_with("space")
        && !guess.is_chosen(0)
}

/// In a table with several labels, the other labels and their scores are no models of this one.
fn set_aside_other_labels(guess: &mut Guess, label: usize) {
    let subjects =
        Vec::from_iter(guess.table.columns.iter().map(|it| Vec::from_iter(subjects(&it.name).map(Name::of))));
    let scores_of = |guess: &Guess, truth: usize| {
        let is_about = |&at: &usize| subjects[at].iter().any(|it| it.as_str() == guess.names[truth].as_str());
        Vec::from_iter((0..subjects.len()).filter(is_about))
    };
    if scores_of(guess, label).is_empty() {
        return;
    }
    for truth in guess.open(|_, content| content.is_two_valued()) {
        let scores = scores_of(guess, truth);
        for &at in scores.iter().chain(scores.first().map(|_| &truth)) {
            if !guess.is_chosen(at) && guess.roles[at] != Some(Role::Score) {
                guess.roles[at] = Some(Role::Unused);
            }
        }
    }
}
