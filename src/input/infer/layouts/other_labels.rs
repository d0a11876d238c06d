//! In a table with several labels, the other labels and their scores are no models of this one.

use crate::input::choices::Role;
use crate::input::class_names::label_of_score;
use crate::input::infer::proposal::{Evidence, Proposal};
use crate::input::profile::Profile;
use crate::input::reason::Reason;

pub fn recognise(file: Evidence) -> Proposal {
    let (mut proposal, Some((columns, label))) = (Proposal::default(), file.truth) else {
        return Proposal::default();
    };
    // Each model may come with its own copy of the labels. The opposite outcome, as of the other team, is no copy.
    let is_same_label = |column: &Profile| {
        let (own, other) = (&column.cells, &columns[label].cells);
        own.translation(other)
            .is_some_and(|keys| own.keys.iter().zip(keys).all(|(key, at)| other.keys.get(at) == Some(key)))
    };
    let is_label = |column: &&Profile| {
        !column.name.is_output()
            && (column.is_two_valued() || column.name.mentions_label() && column.could_be_classes())
            && !(column.name.mentions_label() && is_same_label(column))
    };
    let labels = Vec::from_iter(
        std::iter::once(&columns[label])
            .chain(columns.iter().filter(|column| column.at != label).filter(is_label)),
    );
    let scores = file.unassigned().filter(|column| {
        labels.len() > 1 && column.is_numeric && (column.name.is_output() || !column.is_whole)
    });
    let scores = scores.filter(|score| labels.iter().all(|&label| !std::ptr::eq(label, *score)));
    let owners = Vec::from_iter(scores.filter_map(|score| {
        Some((label_of_score(&score.name, labels.iter().map(|label| &label.name))?.0, score))
    }));
    if owners.iter().any(|&(owner, _)| owner == 0) {
        for (owner, score) in owners.into_iter().filter(|&(owner, score)| owner > 0 && !file.is_wanted(score))
        {
            proposal.roles.extend(file.known.label.is_some().then_some((
                labels[owner].at,
                Role::Unused,
                Reason::OtherLabel,
            )));
            proposal.give(score, Role::Unused, Reason::ScoreOfOtherLabel);
        }
    }
    proposal
}
