//! In a table with several labels, the other labels and their scores are not models of this one.

use crate::input::class_names::label_of_score;
use crate::input::infer::prelude::*;

pub fn recognise(file: Evidence) -> Proposal {
    let mut proposal = Proposal::default();
    let Some((columns, label)) = file.truth else { return proposal };
    // Each model may come with its own copy of the labels. The opposite outcome, as of the other team, is not a copy.
    let is_same_label = |column: &Profile| {
        let (own, other) = (&column.cells, &columns[label].cells);
        own.translation(other)
            .is_some_and(|keys| own.keys.iter().zip(keys).all(|(key, at)| other.keys.get(at) == Some(key)))
    };
    let is_label = |column: &&Profile| {
        !column.name.is_output()
            && (column.is_two_valued() || column.name.mentions_label() && column.could_be_classes)
            && !(column.name.mentions_label() && is_same_label(column))
    };
    let others = columns.iter().filter(|column| column.at != label).filter(is_label);
    let labels = Vec::from_iter(std::iter::once(&columns[label]).chain(others));
    let is_score = |column: &&Profile| {
        let is_numbers =
            labels.len() > 1 && column.is_numeric && (column.name.is_output() || !column.is_whole);
        is_numbers && labels.iter().all(|&label| !std::ptr::eq(label, *column))
    };
    let owners = Vec::from_iter(file.unassigned().filter(is_score).filter_map(|score| {
        Some((label_of_score(&score.name, labels.iter().map(|label| &label.name))?.0, score))
    }));
    if owners.iter().any(|&(owner, _)| owner == 0) {
        for &(owner, score) in owners.iter().filter(|&&(owner, score)| owner > 0 && !file.is_wanted(score)) {
            if file.known.label.is_some() {
                proposal.give(labels[owner], Role::Unused, Reason::OtherLabel);
            }
            proposal.give(score, Role::Unused, Reason::ScoreOfOtherLabel);
        }
    }
    proposal
}
