//! This module finds the probability of the predicted class, and the column of predictions that it belongs to.

use super::choices::Role;
use super::class_names::subjects;
use super::content::{Keyed, rough_numbers};
use super::guess::Guess;
use super::predictions::{ENOUGH_ROWS, overlap};
use crate::input::cell::label_key;
use crate::input::error::InputError;
use crate::input::names::polarity;
use crate::text::words::quoted;

pub fn find(guess: &mut Guess, classes: &[String]) {
    let columns = || 0..guess.roles.len();
    let predictions = Vec::from_iter(columns().filter(|&at| guess.roles[at] == Some(Role::Prediction)));
    let answers = Vec::from_iter(columns().filter(|&at| is_answer(guess, at, classes)));
    let scores = guess.score_columns();
    for &at in &scores {
        let is_given = guess.roles[at] == Some(Role::Confidence);
        let possible = if predictions.is_empty() { &answers } else { &predictions };
        let nearest = possible.iter().copied().filter(|&it| it != at).min_by_key(|it| it.abs_diff(at));
        let Some(nearest) = nearest.filter(|_| is_given || could_be_confidence(guess, at, classes)) else {
            continue;
        };
        let (name, is_next) = (&guess.names[at], at == nearest + 1);
        let is_named = name.is_score() || name.is_prediction();
        let has_rows = guess.table.rows >= ENOUGH_ROWS;
        // The less the names say, the more the values and the column's place must say.
        let is_likely = match predictions.is_empty() {
            true => has_rows && (name.is_confidence() || is_named && is_next && is_share(guess, at)),
            false => is_named || has_rows && (is_next || scores.len() == 1) && is_share(guess, at),
        };
        let is_weka = is_named && guess.column(nearest).stored_texts().all(|it| it.split(':').count() == 2);
        if !(is_given || is_likely && (is_weka || fits(guess, at, nearest, classes.len()))) {
            continue;
        }
        let predicted = if predictions.is_empty() { Some(nearest) } else { partner(guess, at, &predictions) };
        let own = quoted(&guess.column(at).name);
        let Some(predicted) = predicted else {
            let error = InputError::new(format!(
                "{own} is a confidence, but it is not clear for which predicted class."
            ));
            let advice = "Give each pair matching names, such as svm_pred and svm_conf, or leave the other predictions unused.";
            guess.findings.question.get_or_insert(error.advice(advice).within(&guess.table.name));
            continue;
        };
        if !(is_given || is_weka || fits(guess, at, predicted, classes.len())) {
            continue;
        }
        let is_label_like = guess.names[predicted].is_label() || guess.names[predicted].mentions_label();
        if is_given || !predictions.is_empty() || is_next && (name.is_confidence() || is_label_like) {
            (guess.roles[at], guess.roles[predicted]) = (Some(Role::Confidence), Some(Role::Prediction));
            guess.findings.confidences.push((at, predicted));
        } else {
            let answer = quoted(&guess.column(predicted).name);
            let message =
                format!("{own} is almost never below chance level, and {answer} could be a predicted class.");
            let advice = "Is it the confidence in that class, or a score for the positive class?";
            guess.ask(at, message, advice, &["confidence", "score"]);
        }
    }
}

/// Returns whether the next column looks like the confidence in this one, as `score` does after a pipeline's `label`.
pub fn follows(guess: &Guess, column: usize) -> bool {
    let (at, classes) = (column + 1, &guess.contents[column].keys);
    guess.table.rows >= ENOUGH_ROWS
        && !guess.has(Role::Prediction)
        && guess.score_columns().contains(&at)
        && guess.names[at].is_score()
        && could_be_confidence(guess, at, classes)
        && is_share(guess, at)
        && fits(guess, at, column, classes.len())
}

/// An answer holds the label's classes, but nothing else says that it is a prediction.
fn is_answer(guess: &Guess, at: usize, classes: &[String]) -> bool {
    let is_twin =
        |label: usize| Keyed::of(guess.column(label)).translation(&Keyed::of(guess.column(at))).is_some();
    matches!(guess.roles[at], None | Some(Role::Score | Role::Unused))
        && !guess.is_chosen(at)
        && !guess.names[at].is_covariate()
        && guess.contents[at].has_classes(classes)
        && !guess.with(Role::Label).is_some_and(is_twin)
}

fn could_be_confidence(guess: &Guess, at: usize, classes: &[String]) -> bool {
    let (name, content) = (&guess.column(at).name, &guess.contents[at]);
    let is_class = |key: String| classes.contains(&key) || polarity(&key).is_some();
    !(guess.is_chosen(at)
        || content.is_two_valued() && content.has_key("0")
        || guess.names[at].has_word("risk logit logits")
        || subjects(name).chain([name.as_str()]).map(label_key).any(is_class))
}

fn is_share(guess: &Guess, at: usize) -> bool {
    whole_of(&rough_numbers(guess.column(at))) == 1.0
}

/// Returns 100 for percentages, and otherwise 1.
pub fn whole_of(confidences: &[f64]) -> f64 {
    if confidences.iter().any(|&it| it > 1.0 && it.is_finite()) { 100.0 } else { 1.0 }
}

/// A confidence is high for every predicted class. A language model states its own, so a tenth may be below chance.
fn fits(guess: &Guess, at: usize, predicted: usize, classes: usize) -> bool {
    let (values, predicted) = (rough_numbers(guess.column(at)), Keyed::of(guess.column(predicted)));
    let (whole, sizes) = (whole_of(&values), predicted.sizes());
    let (chance, mut low) = (whole / classes.max(2) as f64, vec![0; sizes.len()]);
    let is_allowed = |(row, &value): (usize, &f64)| match predicted.at(row) {
        _ if !value.is_finite() => true,
        Some(class) if (0.0..chance).contains(&value) => {
            low[class] += 1;
            10 * low[class] <= sizes[class]
        }
        _ => (0.0..=whole).contains(&value),
    };
    values.iter().enumerate().all(is_allowed) && (classes > 2 || overlap(&values, &predicted))
}

/// Finds a confidence's own prediction: the one that shares the most words with it, or else the one just before it.
fn partner(guess: &Guess, at: usize, predictions: &[usize]) -> Option<usize> {
    let own = Vec::from_iter(guess.names[at].as_str().split('_'));
    let shared = |&it: &usize| guess.names[it].as_str().split('_').filter(|word| own.contains(word)).count();
    let most = predictions.iter().map(shared).max()?;
    let best = Vec::from_iter(predictions.iter().copied().filter(|it| shared(it) == most));
    let first = Keyed::of(guess.column(best[0]));
    if best[1..].iter().all(|&it| first.translation(&Keyed::of(guess.column(it))).is_some()) {
        return Some(best[0]);
    }
    best.iter().copied().find(|it| it + 1 == at && best.iter().all(|other| other + 2 != at))
}
