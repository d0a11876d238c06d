//! This module finds predicted classes, which may look like scores or like labels.

use super::choices::Role;
use super::content::{Content, Keyed, rough_numbers};
use super::guess::Guess;
use crate::input::names::{Name, is_noun};

/// In fewer rows than these, a pattern in the values may well be chance.
pub const ENOUGH_ROWS: usize = 20;

pub fn give_by_name(guess: &mut Guess) {
    guess.give(Role::Prediction, |name, content| {
        name.is_prediction() && content.could_be_classes() && (content.distinct() <= 2 || !content.is_numeric)
    });
}

pub fn give_by_values(guess: &mut Guess, classes: &[String]) {
    // Hugging Face's pipelines write class 1 as LABEL_1.
    let is_class = |key: &String| {
        let is = |key: &str| classes.binary_search_by(|it| it.as_str().cmp(key)).is_ok();
        is(key) || key.strip_prefix("label_").is_some_and(is)
    };
    let known = |content: &Content| content.keys.iter().filter(|key| is_class(key)).count();
    let holds_classes = |content: &Content| known(content) == content.keys.len().max(1);
    let is_label_like = |name: &Name| name.is_label() || name.mentions_label();
    let has_true_label = guess.with(Role::Label).is_some_and(|at| guess.names[at].says_truth());
    guess.give(Role::Prediction, |name, content| {
        let is_mostly_known = classes.len() > 2 && 2 * known(content) > content.keys.len();
        // In mlr3, "response" is a prediction. In pROC it is the label, which already has its role.
        let is_named =
            name.is_prediction() || name.as_str() == "response" || has_true_label && name.as_str() == "label";
        is_named && (holds_classes(content) || is_mostly_known)
    });
    guess.give(Role::Unused, |name, content| is_label_like(name) && content.is_two_valued());
    // Any answer may be 0 or 1, or yes or no. Only a prediction repeats a label's own words, or many of its codes.
    let are_distinctive = classes.len() > 2 || classes.iter().any(|key| is_noun(key));
    let has_no_scores = guess.score_columns().is_empty();
    for at in
        guess.open(|name, content| holds_classes(content) && content.distinct() > 1 && !name.is_covariate())
    {
        let is_code = guess.contents[at].is_numeric;
        let is_likely =
            are_distinctive && (!is_code || guess.contents[at].distinct() > 2 && !guess.names[at].is_score());
        if is_likely || has_no_scores || is_code && is_cut_from_a_score(guess, at) {
            guess.roles[at] = Some(Role::Prediction);
        }
    }
    // A two-by-two table of counts may have a positive test beside a disease that is present.
    if has_no_scores && guess.has(Role::Count) && !guess.has(Role::Prediction) && !guess.has(Role::Id) {
        guess.give(Role::Prediction, |name, it| {
            it.is_two_valued() && it.has_classes(classes) && !name.is_covariate()
        });
    }
    release_class_columns(guess, classes);
}

/// Returns whether a threshold on some score gives this column, in too many rows for that to be chance.
pub fn is_cut_from_a_score(guess: &Guess, at: usize) -> bool {
    let predicted = Keyed::of(guess.column(at));
    let mut scores =
        guess.score_columns().into_iter().filter(|&it| guess.contents[it].distinct() > 2).take(20);
    matches!(predicted.sizes()[..], [a, b] if a.min(b) >= 3 && a + b >= ENOUGH_ROWS)
        && scores.any(|score| !overlap(&rough_numbers(guess.column(score)), &predicted))
}

/// Treats a full set such as `pred_0` and `pred_1` as scores. A tree's probabilities can all be 0 or 1.
fn release_class_columns(guess: &mut Guess, classes: &[String]) {
    let names = Vec::from_iter(guess.table.columns.iter().map(|column| column.name.to_lowercase()));
    let has_all = |stem: &str| {
        classes.len() > 1 && classes.iter().all(|class| names.contains(&format!("{stem}{class}")))
    };
    for (at, name) in names.iter().enumerate() {
        let is_guessed = !guess.is_chosen(at) && guess.roles[at] == Some(Role::Prediction);
        let is_sure = guess.contents[at].keys.iter().all(|key| key == "0" || key == "1");
        if is_guessed && is_sure && classes.iter().any(|class| name.strip_suffix(class).is_some_and(has_all))
        {
            guess.roles[at] = None;
        }
    }
}

/// Returns whether the values of the first two predicted classes overlap, so that no threshold separates them.
pub fn overlap(values: &[f64], predicted: &Keyed) -> bool {
    let mut ranges = [(f64::INFINITY, f64::NEG_INFINITY); 2];
    for (row, &value) in values.iter().enumerate() {
        if let Some((low, high)) = predicted.at(row).and_then(|class| ranges.get_mut(class)) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    ranges[0].0 < ranges[1].1 && ranges[1].0 < ranges[0].1
}
