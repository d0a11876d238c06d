//! In the plainest layout, each column of numbers or of ordered words is one model's score.

use crate::input::class_names::name_splits;
use crate::input::infer::prelude::*;
use crate::input::infer::word_order::{usual_order, words_of};

pub fn recognise(file: Evidence) -> Proposal {
    // Text among a score's numbers is a fault that must be reported, even if most cells have it.
    let is_faulty = |column: &Profile| column.name.is_score() && column.column.stored_texts().any(is_number);
    let is_words = |column: &&Profile| !column.is_numeric && (file.is_wanted(column) || is_faulty(column));
    let numbers = file.numeric().filter(|column| file.known.role(column.at) != Role::Confidence);
    let mut columns = Vec::from_iter(numbers.chain(file.unassigned().filter(is_words)));
    if columns.iter().all(|column| column.kind() <= Kind::Covariate)
        && file.known.outputs.is_empty()
        && file.joined_output < Some(Kind::PredictedClass)
        && !file.has(Role::Prediction)
    {
        let words = file.free().filter(|column| !column.is_numeric && column.distinct() > 2);
        columns.extend(words.filter(|column| usual_order(column).is_some()));
    }
    let columns = Vec::from_iter(columns.into_iter().map(|column| (column, kind_in(file, column))));
    let inferred = columns.iter().filter(|(column, _)| !file.is_chosen(column) || column.name.is_output());
    let kinds = inferred.map(|&(_, kind)| kind).chain(file.known.outputs.iter().map(|output| output.kind));
    let best = kinds.max().max(file.joined_output);
    let has_probabilities = best == Some(Kind::NamedProbability);
    // A column that the user has chosen is shown beside the other models, but does not put them out of sight.
    let least_chosen = best.unwrap_or(Kind::Probability).clamp(Kind::Feature, Kind::Probability);
    let has_others = file.joined_output.is_some()
        || !file.known.outputs.is_empty()
        || columns.iter().any(|(column, _)| column.is_measured());
    let has_all_classes =
        file.classes.all.len() > 2 && file.choices.positive.is_none() && scores_all_classes(file);
    let mut proposal = Proposal::default();
    for (column, kind) in columns {
        let (name, is_chosen) = (&column.name, file.is_chosen(column));
        let is_like_label = name.is_like_label() && column.could_be_classes && file.known.label.is_some();
        let is_constant = column.distinct() == 1 && (column.is_whole || kind < Kind::NamedOutput);
        let is_feature = kind == Kind::Covariate && file.joined_output >= Some(Kind::Probability)
            || has_probabilities && kind < Kind::PredictedClass && !column.is_share();
        let unused = match () {
            _ if file.is_wanted(column) => None,
            _ if is_like_label && file.is_copy_of_label(column) => Some(Reason::CopyOfLabel),
            _ if file.label().is_some_and(|label| is_cut_into(column, label)) => Some(Reason::SourceOfLabel),
            _ if is_like_label && column.is_two_valued() => Some(Reason::OtherLabel),
            _ if name.is_correctness() && column.is_two_valued() => Some(Reason::Bookkeeping),
            _ if has_all_classes => Some(Reason::ScoreOfNoClass),
            _ if has_others && is_constant => Some(Reason::Constant),
            _ if is_feature => Some(Reason::Feature),
            _ => None,
        };
        if let Some(reason) = unused {
            proposal.give(column, Role::Unused, reason);
            continue;
        }
        let (source, reason) = match words_of(column, file.choices) {
            Some((words, is_ordered)) => (Source::Words { words, is_ordered }, Reason::OrderedWords),
            None => {
                let source =
                    Source::Score { class: named_class(file, column), unit: unit(column, is_chosen) };
                (source, if kind >= Kind::NamedOutput { Reason::NamedOutput } else { Reason::Numbers })
            }
        };
        proposal.give(column, Role::Score, reason);
        proposal.add_output(column, source, if is_chosen { kind.max(least_chosen) } else { kind });
    }
    proposal
}

/// Probabilities that give the file's own predictions are a model's output, in whatever language they are named.
fn kind_in(file: Evidence, column: &Profile) -> Kind {
    let is_output = column.kind() == Kind::Probability
        && file.with(Role::Prediction).any(|predicted| predicted.is_reproduced_by(column));
    if is_output { Kind::NamedOutput } else { column.kind() }
}

/// A label such as `fitness_bin` was made by a threshold on `fitness`, which therefore predicts nothing.
fn is_cut_into(column: &Profile, label: &Profile) -> bool {
    let rest = label.name.as_str().strip_prefix(column.name.as_str());
    rest.is_some_and(|rest| rest.starts_with('_')) && label.is_reproduced_by(column)
}

/// Returns whether a model speaks of more than two classes. If none does, a third label is probably a typing error.
fn scores_all_classes(file: Evidence) -> bool {
    file.has_class_scores()
        || file.joined_output >= Some(Kind::PredictedClass)
        || file.with(Role::Prediction).any(|predicted| predicted.distinct() > 2)
}

/// A column that the user has made a score is used unchanged.
fn unit(column: &Profile, is_chosen: bool) -> Unit {
    match () {
        _ if column.is_in_percent() && !is_chosen => Unit::Percent,
        // A logistic regression is also called a logit model, so its probabilities may have that name.
        _ if column.name.is_logit() && column.scale().low < 0.0 => Unit::Logit,
        _ => Unit::Other,
    }
}

/// Returns the class that a column names, as `prob_fake` or `p0` does, if no other column has its stem.
///
/// A number is a class only after a word for a probability, because `score_0` may well be the first of some models.
fn named_class(file: Evidence, column: &Profile) -> Option<ClassIndex> {
    // Only the plainest synonyms count, because the 1 of a label may stand for "benign".
    let class_of = |ending: &str| match label_key(ending).as_str() {
        key @ ("pos" | "positive" | "neg" | "negative") => file.classes.index_of(key),
        key => file.classes.with_key(key),
    };
    let mut splits = name_splits(&column.column.name).into_iter().filter(|_| file.classes.all.len() == 2);
    splits.find_map(|(stem, ending)| {
        let (words, class) = (Name::of(&stem), class_of(ending)?);
        let is_probability = words.has_word("p pr prob probs proba probas probability logit logits");
        let is_named = is_probability
            || ending.parse::<i32>().is_err()
                && (words.is_score() || words.is_prediction() || stem.is_empty());
        let is_of_class = |(own, ending): &(String, &str)| *own == stem && class_of(ending).is_some();
        let is_sibling = |other: &Profile| {
            other.at != column.at
                && !stem.is_empty()
                && name_splits(&other.column.name).iter().any(is_of_class)
        };
        (is_named && !file.profiles.iter().any(is_sibling)).then_some(class)
    })
}
