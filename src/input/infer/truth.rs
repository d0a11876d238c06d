//! This module chooses the labels for all the files together, so that a file of scores cannot overrule the truth.

use std::cmp::Ordering;

use super::conflicts::{Conflicts, which_labels};
use super::label::{self, Candidates, Strength};
use super::layouts::confidence;
use super::prelude::*;
use super::refusals::which_label;
use crate::input::reading::Label;

/// A contender is one file's best column for the label.
struct Contender<'a> {
    file: Evidence<'a>,
    found: Candidates<'a>,
    /// The file has nothing else that could be a model.
    is_bare: bool,
}

pub fn recognise(files: &[Evidence]) -> Vec<Proposal> {
    let contenders = Vec::from_iter(files.iter().map(|&file| Contender::of(file, files)));
    let has_condition = files.iter().any(|file| file.known.label.is_some());
    let proposal = |contender: &Option<Contender>| {
        let Some(own) = contender else { return Proposal::default() };
        let others = || contenders.iter().flatten().filter(|other| !std::ptr::eq(*other, own));
        let verdicts = Vec::from_iter(others().map(|other| (other, own.against(other))));
        match verdicts.iter().min_by_key(|(_, verdict)| verdict.unwrap_or(Ordering::Greater)) {
            _ if has_condition && own.found.strength < Strength::Name => Proposal::default(),
            Some((winner, Some(Ordering::Less))) => own.overruled_by(winner),
            Some((rival, Some(Ordering::Equal))) => {
                Proposal { doubt: Some(which_labels([own.column(), rival.column()])), ..own.accepted() }
            }
            _ => own.accepted(),
        }
    };
    contenders.iter().map(proposal).collect()
}

impl<'a> Contender<'a> {
    fn of(file: Evidence<'a>, all: &[Evidence]) -> Option<Self> {
        if file.known.with_reason(Reason::InCondition).next().is_some() {
            return None;
        }
        let sure = |strength, column| Candidates { strength, columns: vec![column], is_sure: true };
        // A label that was corrected in one file is also the label in the others that have such a column.
        let labels = || all.iter().flat_map(|other| other.with(Role::Label));
        let is_corrected =
            |column: &&Profile| labels().any(|label| label.name.as_str() == column.name.as_str());
        let found = match file.with(Role::Label).next() {
            Some(chosen) if file.choices.roles.iter().any(|role| role.column == chosen.full_name()) => {
                sure(Strength::ChoiceInFile, chosen)
            }
            Some(chosen) => sure(Strength::Choice, chosen),
            None => match label::possible(file).find(is_corrected) {
                Some(namesake) => sure(Strength::Choice, namesake),
                None => label::candidates(file, all.len() == 1)?,
            },
        };
        let is_bare = found.is_sure
            && !file.has_model_beside(&Vec::from_iter(found.columns.iter().map(|column| column.at)));
        Some(Self { file, found, is_bare })
    }

    fn column(&self) -> &'a Profile<'a> {
        self.found.columns[0]
    }

    /// All kinds of name count alike between files.
    fn strength(&self) -> Strength {
        let strength = self.found.strength;
        if (Strength::Mention..Strength::Choice).contains(&strength) { Strength::Name } else { strength }
    }

    /// Says whose labels are true. `Equal` is a question for the user, and with `None` each file keeps its own.
    fn against(&self, other: &Self) -> Option<Ordering> {
        let both = [self, other];
        if both.iter().all(|side| side.strength() == Strength::ChoiceInFile) {
            return None;
        }
        let are_sure = self.found.is_sure && other.found.is_sure;
        let conflicts = are_sure.then(|| Conflicts::between([self.file, other.file], both.map(Self::column)));
        if let Some(conflicts) = conflicts.flatten().filter(|found| found.differing > 0) {
            return self.in_conflict_with(other, &conflicts);
        }
        let is_joinable_flag =
            |side: &Self| side.strength() == Strength::TwoValues && !side.file.known.key.is_empty();
        // A bare list of labels is there to be joined, and a flag with two values does not compete with a label.
        let prevails = |a: &Self, b: &Self| match (a.is_bare, b.is_bare) {
            (true, false) => a.strength() >= b.strength(),
            (_, true) => a.strength() > b.strength(),
            (false, false) => a.strength() > b.strength() && is_joinable_flag(b),
        };
        prevails(self, other).then_some(Ordering::Greater).or(prevails(other, self).then_some(Ordering::Less))
    }

    fn in_conflict_with(&self, other: &Self, conflicts: &Conflicts) -> Option<Ordering> {
        let both = [self, other];
        let [is_cut, is_other_cut] = both.map(|side| side.file.is_reproduced(side.column()));
        let have_outputs = both.iter().all(|side| side.file.likely_scores().next().is_some());
        let are_alike = self.file.table.has_same_header(other.file.table)
            || have_outputs && !conflicts.has_ids
            || is_cut == is_other_cut && (have_outputs || !conflicts.has_ids);
        let is_chosen =
            both.iter().any(|side| side.strength() == Strength::ChoiceInFile) && conflicts.are_few;
        // Each file may hold its own model with its own labels, perhaps for another cohort.
        if are_alike && !self.is_bare && !other.is_bare && !is_chosen {
            let is_flag = both.iter().any(|side| side.strength() == Strength::TwoValues) && conflicts.has_ids;
            return Some(self.strength().cmp(&other.strength())).filter(|order| is_flag && order.is_ne());
        }
        let rank = |side: &Self, is_cut: bool| {
            (side.strength().max(Strength::Name), !is_cut, side.column().name.says_truth())
        };
        let order = rank(self, is_cut).cmp(&rank(other, is_other_cut));
        let is_scored =
            |side: &Self| side.file.likely_scores().any(|score| score.kind() >= Kind::NamedOutput);
        let may_be_predicted = both
            .iter()
            .any(|side| side.strength() == Strength::Name && confidence::follows(side.file, side.column()));
        Some(order.then_with(|| match self.strength().cmp(&other.strength()) {
            Ordering::Equal => (self.is_bare && is_scored(other)).cmp(&(other.is_bare && is_scored(self))),
            _ if may_be_predicted => Ordering::Equal,
            by_name => by_name,
        }))
    }

    fn accepted(&self) -> Proposal {
        let (label, columns, reason) = (self.column(), &self.found.columns, self.found.reason());
        if !self.found.is_sure {
            let undecided = Proposal::giving(columns.iter().copied(), Role::Unused, Reason::CouldBeLabel);
            return Proposal { doubt: Some(which_label(self.file, columns)), ..undecided };
        }
        if self.is_libsvm_output() {
            return Proposal::giving([label], Role::Prediction, Reason::HoldsClasses);
        }
        let mut proposal = Proposal { label: Some(Label::Column(label.at)), ..Proposal::default() };
        proposal.give(label, Role::Label, reason);
        columns[1..].iter().for_each(|copy| proposal.give(copy, Role::Unused, Reason::CopyOfLabel));
        if reason == Reason::TwoValues {
            let message =
                format!("{} was taken as the label, only because it has two values.", label.quoted());
            proposal.warn(WarningCode::LabelGuessed, message);
        }
        proposal
    }

    fn overruled_by(&self, winner: &Self) -> Proposal {
        let mut proposal = Proposal::default();
        if self.found.is_sure && self.strength() >= Strength::Name {
            proposal.give(self.column(), Role::Prediction, Reason::Overruled);
            let (name, file, truth) =
                (self.column().quoted(), &self.file.table.name, &winner.file.table.name);
            let message =
                format!("{name} in {file} was taken as a predicted class, because {truth} holds the labels.");
            if !self.is_bare {
                proposal.warn(WarningCode::LabelOverruled, message);
            }
        }
        proposal
    }

    /// LIBSVM's header is `labels` and then the classes, and `labels` holds predictions.
    fn is_libsvm_output(&self) -> bool {
        let table = self.file.table;
        let names_classes =
            table.columns.len() > 2 && table.names().skip(1).all(|name| name.parse::<i32>().is_ok());
        table.columns[0].name == "labels"
            && names_classes
            && table.delimiter == Some(b' ')
            && self.strength() < Strength::Choice
    }
}
