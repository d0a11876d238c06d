//! No column that could multiply the rows is taken, or dropped, by its name alone.

use super::candidate::Candidate;
use crate::input::infer::dependence::could_be_cluster;
use crate::input::infer::layouts::stacked_models::MODELS_OR_ONE;
use crate::input::infer::layouts::weights::is_like_body_weight;
use crate::input::infer::prelude::*;

fn with_reason(
    candidate: Candidate<'_>,
    reason: Reason,
) -> impl Iterator<Item = (Evidence<'_>, &Profile<'_>)> {
    candidate.files.iter().flat_map(move |&file| file.with_reason(reason).map(move |column| (file, column)))
}

/// Counts the columns that measure something, and look like no model's output.
fn measurements(file: Evidence) -> usize {
    let is_measurement = |column: &&Profile| match file.known.reason(column.at) {
        Reason::Unread => column.column.holds_unread_numbers(),
        Reason::Feature | Reason::Numbers => column.is_measured() && column.kind() < Kind::Probability,
        _ => false,
    };
    file.profiles.iter().filter(is_measurement).count()
}

fn ask(column: &Profile, message: String, advice: &str, role: (&str, Role)) -> InputError {
    let roles = [role, ("A measurement to use as a score", Role::Score), ("Neither", Role::Unused)];
    ask_role(column, message, advice, &roles)
}

/// Counts belong to an aggregated table, which has neither IDs nor features.
pub fn counts(candidate: Candidate) -> Option<InputError> {
    let has_features = |file: Evidence| {
        measurements(file)
            > usize::from(file.known.outputs.iter().all(|output| output.kind < Kind::PredictedClass))
    };
    // Where each score stands for many cases, most scores have rows of both classes.
    let has_own_scores = |file: Evidence| {
        let mut models = candidate.dataset.models.iter().enumerate();
        let first = models.find(|(_, model)| std::ptr::eq(candidate.files[model.table].table, file.table));
        first.is_some_and(|(index, model)| {
            let (sweep, rows) = (&candidate.dataset.ranked_models()[index].sweep, model.scores.len());
            rows >= 30 && 10 * sweep.last() > 9 * rows && sweep.confusion(0).total() > 3.0 * rows as f64
        })
    };
    let (count, own) = with_reason(candidate, Reason::NamedCount).find_map(|(file, count)| {
        let signs =
            [("ID", file.has(Role::Id)), ("features", has_features(file)), ("score", has_own_scores(file))];
        Some((count, signs.into_iter().find(|&(_, is_there)| is_there)?.0))
    })?;
    let message = format!("Each row has its own {own}, and also a value in {}.", count.quoted());
    let advice = "Is that a count of cases, a measurement to use as a score, or neither?";
    Some(ask(count, message, advice, ("A count of cases", Role::Count)))
}

pub fn weights(candidate: Candidate) -> Option<InputError> {
    let free = with_reason(candidate, Reason::FreeWeight)
        .filter(|&(file, weight)| measurements(file) > 0 || is_like_body_weight(weight));
    let (_, weight) = free.chain(with_reason(candidate, Reason::CouldBeWeight)).next()?;
    let message = format!(
        "{} could say how much each row counts, or be a measurement such as body weight.",
        weight.quoted()
    );
    Some(ask(weight, message, "Which is it?", ("A weight for each row", Role::Weight)))
}

pub fn repeated_cases(candidate: Candidate) -> Option<InputError> {
    let (file, column) = with_reason(candidate, Reason::RepeatsCases).next()?;
    let message = format!("The same cases are repeated for each value of {}.", column.quoted());
    let advice = "Does it name models or readers to compare, or do all the rows belong to one model?";
    // An ID makes clusters of the repeats, even if this column is not used.
    let without_id = [
        MODELS_OR_ONE[0],
        ("It names repeats of one model", Role::Repeat),
        ("The cases all differ", Role::Unused),
    ];
    let has_id = file
        .known
        .dependence
        .clusters
        .as_ref()
        .is_some_and(|&(at, _)| could_be_cluster(file, &file.profiles[at]));
    Some(ask_role(column, message, advice, if has_id { &MODELS_OR_ONE } else { &without_id }))
}
