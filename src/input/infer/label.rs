//! This module finds the columns of one table that could be the label.

use std::cmp::Reverse;

use super::layouts::{class_scores, confidence};
use super::prelude::*;
use crate::input::class_names::subjects;

/// Without a model's output, this many columns of numbers are tried against each possible label.
const MOST_MARKERS: usize = 12;

/// A later variant is stronger evidence that a column is the label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    TwoValues,
    /// A part of the name speaks of a label, or an output names one of the column's classes.
    Mention,
    MentionOfTruth,
    Name,
    NameOfTruth,
    Choice,
    /// The user chose the column in this very file.
    ChoiceInFile,
}

type Ranked<'a> = (Strength, &'a Profile<'a>);

pub struct Candidates<'a> {
    pub strength: Strength,
    /// If there is no doubt, the label comes first, and any others are copies of it.
    pub columns: Vec<&'a Profile<'a>>,
    pub is_sure: bool,
}

impl Candidates<'_> {
    pub fn reason(&self) -> Reason {
        match self.strength {
            Strength::TwoValues => Reason::TwoValues,
            Strength::Choice | Strength::ChoiceInFile => Reason::NamedLabel,
            _ if self.columns[0].name.is_like_label() => Reason::NamedLabel,
            _ => Reason::ScoredLabel,
        }
    }
}

/// Returns the columns that hold classes, and have no other role by their names.
pub fn possible(file: Evidence<'_>) -> impl Iterator<Item = &Profile<'_>> + Clone {
    // Naming the label as a score is a mistake, which is refused later.
    let is_free =
        move |column: &&Profile| !file.is_wanted(column) || column.name.is_label() || !column.is_numeric;
    let has_role = |name: &Name| name.is_prediction() || name.is_model() || name.is_tuning();
    let columns = file.unassigned().filter(move |column| column.could_be_classes && !has_role(&column.name));
    columns.filter(is_free)
}

/// `is_alone` says that no other file is open.
pub fn candidates(file: Evidence<'_>, is_alone: bool) -> Option<Candidates<'_>> {
    let varying = possible(file).filter(|column| column.distinct() > 1);
    let open = file.unassigned().chain(file.with(Role::Score)).chain(file.with(Role::Prediction));
    let outputs = Vec::from_iter(open.filter(|column| column.name.is_output()));
    let mut ranked =
        Vec::from_iter(varying.filter_map(|column| Some((strength(file, &outputs, column)?, column))));
    if ranked.iter().all(|&(strength, _)| strength == Strength::TwoValues) {
        // A file may have only one class, but a status that is always "done" is not a label.
        let is_one_class = |column: &&Profile| {
            column.name.is_like_label()
                && column.distinct() == 1
                && (polarity(&column.keys[0]).is_some() || ranked.is_empty())
        };
        let constant = Vec::from_iter(possible(file).filter(is_one_class));
        ranked.extend(constant.into_iter().map(|column| (Strength::Name, column)));
    }
    prefer(&mut ranked, |&(strength, column)| strength > Strength::TwoValues || !column.name.is_covariate());
    let asked_rivals = drop_predictions(file, &mut ranked, is_alone);
    let strength = ranked.iter().map(|&(strength, _)| strength).max()?;
    let mut columns = columns_where(&ranked, |own, _| own == strength);
    // The choice among copies must not depend on the order of the columns.
    columns.sort_by_key(|column| (column.positive_key().is_none(), !column.is_numeric, column.name.as_str()));
    columns.extend(asked_rivals);
    let is_doubtful = strength == Strength::TwoValues
        && (columns[0].name.is_covariate() || is_alone && unfit(file).is_some());
    let is_sure = !is_doubtful && columns[1..].iter().all(|other| other.is_copy_of(columns[0]));
    if !is_sure {
        // The scores do not choose the label, but the column that they fit best is listed first.
        let lead = file.likely_scores().max_by_key(|score| (score.kind(), Reverse(score.at)));
        let markers = file.numeric().filter(|column| lead.is_none() && column.is_measured());
        let scores = Vec::from_iter(markers.take(MOST_MARKERS).chain(lead));
        let misfit = |column: &Profile| {
            let fits = scores.iter().filter_map(|score| Fit::of_columns(column, score));
            // A perfect fit suggests a prediction, and not the truth.
            let misfits = fits.filter(|fit| fit.is_related()).map(|fit| fit.auc.min(1.0 - fit.auc));
            misfits.reduce(f64::min).filter(|&least| least > 0.0).unwrap_or(0.5)
        };
        columns.sort_by_cached_key(|column| (misfit(column).to_bits(), column.at));
    }
    Some(Candidates { strength, columns, is_sure })
}

/// Returns a column that is named like a label, but holds measurements or nothing.
pub fn unfit(file: Evidence<'_>) -> Option<&Profile<'_>> {
    file.free().find(|column| {
        column.name.is_label() && !column.could_be_classes && (column.is_numeric || column.is_empty)
    })
}

fn strength(file: Evidence, outputs: &[&Profile], column: &Profile) -> Option<Strength> {
    let name = &column.name;
    // Where there are predictions already, a column such as `true_positive` is not the truth behind `label`.
    let rivals_plain_label = || {
        !file.unassigned().any(|other| other.name.is_prediction())
            && possible(file).any(|other| other.name.is_label() && column.has_classes(&other.keys))
    };
    // Free-text answers that hardly repeat are not classes, whatever their name.
    if column.distinct() > ENOUGH_ROWS && 3 * column.distinct() > 2 * file.table.rows {
        return None;
    }
    Some(match () {
        _ if name.is_true_label() => Strength::NameOfTruth,
        _ if name.is_label() || is_named_by_probability(file, outputs, column) => Strength::Name,
        _ if name.mentions_label() && name.says_truth() && rivals_plain_label() => Strength::Name,
        _ if name.mentions_label() && name.says_truth() => Strength::MentionOfTruth,
        _ if name.mentions_label() || is_predicted(file, outputs, column) => Strength::Mention,
        _ if class_scores::cover(file, column) => Strength::Mention,
        _ if column.is_two_valued() || has_stray_values(column) => Strength::TwoValues,
        _ => return None,
    })
}

/// Some libraries call their prediction `label`. Where the values suggest that, but do not prove it, this function
/// returns the weaker columns that could be the truth instead.
fn drop_predictions<'a>(
    file: Evidence,
    ranked: &mut Vec<Ranked<'a>>,
    is_alone: bool,
) -> Vec<&'a Profile<'a>> {
    if ranked.len() < 2 {
        return Vec::new();
    }
    let has_predictions =
        file.unassigned().any(|column| column.name.is_prediction() && column.could_be_classes);
    prefer(ranked, |&(_, column)| !(has_predictions && column.name.is_correctness()));
    let scores = Vec::from_iter(file.likely_scores());
    let is_reproduced =
        |column: &Profile| !column.name.says_truth() && column.is_reproduced_by_any(scores.iter().copied());
    let named = columns_where(ranked, |strength, _| strength > Strength::TwoValues);
    prefer(ranked, |&(strength, column)| strength > Strength::TwoValues || !is_reproduced(column));
    let is_plain = |column: &&Profile| column.name.is_label() && !column.name.says_truth();
    let [plain] = Vec::from_iter(named.iter().copied().filter(is_plain))[..] else {
        // A score may refer to its own prediction, as `tree_prob` does to `tree`.
        prefer(ranked, |&(_, column)| column.name.is_like_label() || !is_reproduced(column));
        return Vec::new();
    };
    let is_rival = |column: &Profile| {
        column.at != plain.at && column.has_classes(&plain.keys) && !column.is_copy_of(plain)
    };
    let has_confidence =
        !has_predictions && plain.name.has_word("label labels class") && confidence::follows(file, plain);
    let has_no_scores = || !file.has_model_beside(&Vec::from_iter(named.iter().map(|column| column.at)));
    let is_truth = |column: &Profile| column.name.says_truth() && (has_confidence || has_no_scores());
    if named.iter().any(|column| is_rival(column) && (is_reproduced(plain) || is_truth(column))) {
        ranked.retain(|(_, column)| column.at != plain.at);
        return Vec::new();
    }
    let is_related = |column: &Profile| {
        scores.iter().take(1).any(|score| Fit::of_columns(column, score).is_some_and(Fit::is_related))
    };
    let is_asked = |column: &Profile| {
        is_alone
            && is_rival(column)
            && (has_confidence && !column.name.mentions_label() || is_reproduced(plain) && is_related(column))
    };
    let is_name_strongest = ranked.iter().map(|&(strength, _)| strength).max() == Some(Strength::Name);
    columns_where(ranked, |strength, column| {
        is_name_strongest && strength < Strength::Name && is_asked(column)
    })
}

fn columns_where<'a>(
    ranked: &[Ranked<'a>],
    passes: impl Fn(Strength, &Profile) -> bool,
) -> Vec<&'a Profile<'a>> {
    ranked.iter().filter(|&&(strength, column)| passes(strength, column)).map(|&(_, column)| column).collect()
}

/// Keeps only the entries that pass, if any do.
fn prefer<T: Copy>(entries: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    let kept = Vec::from_iter(entries.iter().copied().filter(passes));
    if !kept.is_empty() {
        *entries = kept;
    }
}

/// Finds an outcome with a few rows such as "unclear" beside its two classes.
fn has_stray_values(column: &Profile) -> bool {
    let has = |side: bool| column.keys.iter().any(|key| polarity(key) == Some(side));
    let has_words = column.keys.iter().any(|key| !is_number(key));
    // A risk group may well have a small top level.
    (3..=6).contains(&column.distinct()) && !column.name.is_output() && {
        let mut sizes = column.cells.sizes();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let strays: usize = sizes[2..].iter().sum();
        has_words && has(true) && has(false) || 10 * strays <= column.table.rows && 2 * strays <= sizes[1]
    }
}

/// Most columns of a wide table are measurements, and to look at every name for each of them would be slow.
fn others<'a>(
    file: Evidence,
    outputs: &'a [&'a Profile<'a>],
    column: &Profile,
) -> impl Iterator<Item = &'a Profile<'a>> {
    let (at, is_worth_a_look) =
        (column.at, !column.is_numeric || column.is_two_valued() || file.profiles.len() < 100);
    outputs.iter().copied().take_while(move |_| is_worth_a_look).filter(move |other| other.at != at)
}

fn refers_to(output: &Profile, column: &Profile) -> bool {
    let subject = column.name.label_subject();
    subjects(&output.column.name)
        .map(Name::of)
        .any(|name| name.words().eq(subject.iter().copied()) || name.as_str() == column.name.as_str())
}

fn is_named_by_probability(file: Evidence, outputs: &[&Profile], column: &Profile) -> bool {
    others(file, outputs, column)
        .any(|other| refers_to(other, column) && other.kind() == Kind::NamedProbability)
        && !confidence::follows(file, column)
}

/// Returns whether a model's output is named after this column or one of its classes, or predicts its classes.
fn is_predicted(file: Evidence, outputs: &[&Profile], column: &Profile) -> bool {
    let is_class = |key: &str| is_noun(key) && column.has_key(key);
    let holds_classes = |other: &Profile| match column.distinct() {
        ..=2 => other.keys.len() > 1 && other.keys.iter().all(|key| is_class(key)),
        _ => other.distinct() > 2 && other.has_classes(&column.keys),
    };
    others(file, outputs, column).any(|other| {
        refers_to(other, column)
            || subjects(&other.column.name).any(|subject| is_class(&label_key(subject)))
            || other.name.is_prediction() && holds_classes(other)
    })
}
