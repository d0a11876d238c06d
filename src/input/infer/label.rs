//! This module finds the column of one table that has the best claim to be the label.

use super::choices::Role;
use super::class_names::subjects;
use super::content::Keyed;
use super::guess::Guess;
use super::{confidence, predictions};
use crate::input::cell::label_key;
use crate::input::names::{Name, is_noun, polarity, positive_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    TwoValues,
    /// The column's own name, or the name of a score, says that it is the label.
    Name,
    Choice,
    /// The user chose the column in this very file.
    ChoiceInFile,
}

pub struct Claim {
    pub evidence: Evidence,
    /// A claim that is sure has the label first, and then its twins.
    pub columns: Vec<usize>,
    pub is_sure: bool,
}

pub fn claim(guess: &Guess, is_only_file: bool) -> Claim {
    let is_named = |name: &Name| name.is_label() || name.mentions_label();
    let mut named =
        guess.open(|name, content| is_named(name) && content.could_be_classes() && content.distinct() > 1);
    prefer(&mut named, |at| guess.names[at].is_true_label());
    match named.iter().copied().find(|&at| guess.names[at].is_label()) {
        Some(plain) if !guess.names[plain].says_truth() => {
            named = beside_plain(guess, plain, named, is_only_file)
        }
        Some(_) => named.retain(|&at| guess.names[at].is_label()),
        None => prefer(&mut named, |at| guess.names[at].says_truth()),
    }
    if named.is_empty() {
        // A file may have only one class, but a status that is always "done" is no label.
        named = guess.open(|name, content| {
            is_named(name) && content.distinct() == 1 && polarity(&content.keys[0]).is_some()
        });
    }
    if named.is_empty() {
        let is_possible = |name: &Name| !name.is_model() && !name.is_tuning() && !name.is_prediction();
        named = guess
            .open(|name, content| is_possible(name) && content.could_be_classes() && content.distinct() > 1);
        named.retain(|&at| is_pointed_at(guess, at));
    }
    if !named.is_empty() {
        return settled(guess, Evidence::Name, named);
    }
    let mut plain =
        guess.open(|name, content| content.could_be_classes() && !name.is_tuning() && !name.is_model());
    plain.retain(|&at| guess.contents[at].is_two_valued() || has_stray_values(guess, at));
    prefer(&mut plain, |at| !guess.names[at].is_covariate());
    // A guess is unsafe if a column is named like a label but holds no classes, as a measurement does.
    let unfit = guess.open(|name, content| name.is_label() && !content.could_be_classes() && is_only_file);
    let is_covariate = plain.first().is_some_and(|&at| guess.names[at].is_covariate());
    if !unfit.is_empty() || is_covariate {
        return Claim { evidence: Evidence::TwoValues, columns: [unfit, plain].concat(), is_sure: false };
    }
    if plain.is_empty() {
        plain = guess.open(|name, content| is_named(name) && content.distinct() == 1);
    }
    settled(guess, if plain.is_empty() { Evidence::None } else { Evidence::TwoValues }, plain)
}

/// Some libraries call their prediction `label`. Another column with its classes may then be the truth.
fn beside_plain(guess: &Guess, plain: usize, mut named: Vec<usize>, is_only_file: bool) -> Vec<usize> {
    let could_be_truth = |at: usize| {
        !guess.has(Role::Prediction) && guess.contents[at].has_classes(&guess.contents[plain].keys)
    };
    let says_truth = |at: usize| guess.names[at].says_truth();
    named.retain(|&at| guess.names[at].is_label() || says_truth(at) && could_be_truth(at));
    let has_confidence = confidence::follows(guess, plain);
    if named.iter().any(|&at| says_truth(at)) {
        let has_no_scores = guess.score_columns().iter().all(|at| named.contains(at));
        if has_confidence || has_no_scores || predictions::is_cut_from_a_score(guess, plain) {
            named.retain(|&at| says_truth(at));
        }
    } else if has_confidence && is_only_file {
        let others = guess.open(|name, _| !name.is_label() && !name.is_covariate() && !name.is_prediction());
        named.extend(others.into_iter().filter(|&at| could_be_truth(at)));
    }
    named
}

/// Keeps only the columns that pass, if any do.
fn prefer(columns: &mut Vec<usize>, test: impl Fn(usize) -> bool) {
    if columns.iter().any(|&at| test(at)) {
        columns.retain(|&at| test(at));
    }
}

/// Several columns raise no question if they say the same, even in other words.
fn settled(guess: &Guess, evidence: Evidence, mut columns: Vec<usize>) -> Claim {
    let positive = |keys: &[String]| if let [a, b] = keys { positive_of([a, b]) } else { None };
    columns.sort_by_key(|&at| positive(&guess.contents[at].keys).is_none());
    let is_twin = |&other: &usize| {
        let [first, other] = [columns[0], other].map(|at| Keyed::of(guess.column(at)));
        let both = positive(&first.keys).zip(positive(&other.keys));
        first.translation(&other).is_some_and(|keys| both.is_none_or(|(own, theirs)| keys[own] == theirs))
    };
    let is_sure = columns.iter().skip(1).all(is_twin);
    if !is_sure {
        columns.sort_unstable();
    }
    Claim { evidence, columns, is_sure }
}

/// Finds an outcome with a few rows such as "unclear" beside its two classes.
fn has_stray_values(guess: &Guess, at: usize) -> bool {
    let content = &guess.contents[at];
    let has = |side: bool| content.keys.iter().any(|key| polarity(key) == Some(side));
    let has_words = content.keys.iter().any(|key| !crate::input::cell::is_number(key));
    (3..=6).contains(&content.distinct()) && {
        let mut sizes = Keyed::of(guess.column(at)).sizes();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let strays: usize = sizes[2..].iter().sum();
        has_words && has(true) && has(false) || 10 * strays <= guess.table.rows && 2 * strays <= sizes[1]
    }
}

/// Returns whether a model's output is named after this column or one of its classes, or predicts its classes.
fn is_pointed_at(guess: &Guess, at: usize) -> bool {
    let (name, content) = (guess.names[at].as_str(), &guess.contents[at]);
    let is_class = |key: &str| is_noun(key) && content.has_key(key);
    let others = || (0..guess.roles.len()).filter(|&other| other != at);
    let points = |other: usize| {
        let keys = &guess.contents[other].keys;
        subjects(&guess.column(other).name)
            .any(|it| Name::of(it).as_str() == name || is_class(&label_key(it)))
            || guess.roles[other] == Some(Role::Prediction)
                && keys.len() > 1
                && keys.iter().all(|key| is_class(key))
    };
    // Most columns of a wide table are measurements, and to look at every name for each of them would be slow.
    let is_worth_a_look = !content.is_numeric || content.is_two_valued() || guess.roles.len() < 100;
    is_worth_a_look && others().any(points)
}
