//! A recogniser looks at the evidence and returns a proposal. It changes nothing itself.

use crate::input::kind::Kind;
use crate::input::lookup::find_columns;
use crate::input::prelude::*;
use crate::input::reading::{Dependence, Label, Output, Source};
use crate::input::reason::Reason;

/// This is all that is known of one table so far.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub table: &'a Table,
    pub profiles: &'a [Profile<'a>],
    pub known: &'a FileReading,
    pub classes: &'a Classes,
    pub choices: &'a Choices,
    /// This is the plainest output in the other files that use this table's labels, if there are any.
    pub joined_output: Option<Kind>,
    /// These are the columns of the table that holds this table's labels, and the place of the label among them.
    pub truth: Option<(&'a [Profile<'a>], usize)>,
}

#[derive(Default)]
pub struct Proposal {
    pub roles: Vec<Assignment>,
    pub label: Option<Label>,
    pub key: Vec<usize>,
    pub outputs: Vec<Output>,
    pub dependence: Option<Dependence>,
    pub warnings: Vec<Warning>,
    /// The table can be read in several ways, and this asks which one is right.
    pub doubt: Option<InputError>,
}

pub struct Assignment {
    pub column: usize,
    pub role: Role,
    pub reason: Reason,
}

impl Proposal {
    /// Proposes one role for all of these columns.
    pub fn giving<'a>(
        columns: impl IntoIterator<Item = &'a Profile<'a>>,
        role: Role,
        reason: Reason,
    ) -> Self {
        let roles = columns.into_iter().map(|column| Assignment { column: column.at, role, reason });
        Self { roles: roles.collect(), ..Self::default() }
    }

    pub fn give(&mut self, column: &Profile, role: Role, reason: Reason) {
        self.roles.push(Assignment { column: column.at, role, reason });
    }

    pub fn add_output(&mut self, column: &Profile, source: Source, kind: Kind) {
        self.outputs.push(Output { column: column.at, source, kind });
    }

    pub fn warn(&mut self, code: WarningCode, message: String) {
        self.warnings.push(Warning::new(code, message));
    }

    pub fn ask(&mut self, doubt: InputError) {
        self.doubt.get_or_insert(doubt);
    }
}

impl<'a> Evidence<'a> {
    pub fn with(self, role: Role) -> impl Iterator<Item = &'a Profile<'a>> {
        self.known.columns(role).map(move |at| &self.profiles[at])
    }

    pub fn with_reason(self, reason: Reason) -> impl Iterator<Item = &'a Profile<'a>> {
        self.known.with_reason(reason).map(move |at| &self.profiles[at])
    }

    pub fn has(self, role: Role) -> bool {
        self.known.column(role).is_some()
    }

    pub fn is_chosen(self, column: &Profile) -> bool {
        self.known.is_chosen(column.at)
    }

    pub fn label(self) -> Option<&'a Profile<'a>> {
        Some(&self.profiles[self.known.label_column()?])
    }

    pub fn is_copy_of_label(self, column: &Profile) -> bool {
        self.label().is_some_and(|label| column.is_copy_of(label))
    }

    pub fn has_class_scores(self) -> bool {
        self.known.outputs.iter().any(|output| matches!(output.source, Source::ClassScores(_)))
    }

    /// Returns the columns that the user has named as models, without saying how to read them.
    fn asked(self) -> Vec<usize> {
        find_columns(self.table, self.choices.model_names())
    }

    /// Returns whether the user wants this column as a model.
    pub fn is_wanted(self, column: &Profile) -> bool {
        self.is_chosen(column) || self.asked().contains(&column.at)
    }

    /// Returns the columns that have no role yet.
    pub fn unassigned(self) -> impl Iterator<Item = &'a Profile<'a>> + Clone {
        self.profiles.iter().filter(move |column| self.known.roles[column.at].is_none())
    }

    /// Returns the columns that may still get any role.
    pub fn free(self) -> impl Iterator<Item = &'a Profile<'a>> + Clone {
        let asked = self.asked();
        self.unassigned().filter(move |column| !asked.contains(&column.at))
    }

    /// Returns the columns that could be scores, and are not yet part of a model.
    pub fn numeric(self) -> impl Iterator<Item = &'a Profile<'a>> + Clone {
        self.profiles.iter().filter(move |column| match self.known.roles[column.at] {
            None => column.is_numeric,
            Some((Role::Score | Role::Confidence, Reason::Chosen)) => !self.is_in_model(column),
            Some(_) => false,
        })
    }

    fn is_in_model(self, column: &Profile) -> bool {
        self.known.outputs.iter().any(|output| output.columns().contains(&column.at))
    }

    /// Returns the columns of numbers that look like a model's output.
    pub fn likely_scores(self) -> impl Iterator<Item = &'a Profile<'a>> {
        self.numeric().filter(|column| column.is_measured() && column.kind() >= Kind::Probability)
    }

    /// Returns whether a threshold on a model's output gives this column.
    pub fn is_reproduced(self, column: &Profile) -> bool {
        column.is_reproduced_by_any(self.likely_scores())
    }

    /// Returns whether any column but these could be a score or a prediction.
    pub fn has_model_beside(self, columns: &[usize]) -> bool {
        let is_prediction = |column: &&Profile| column.name.is_prediction() && column.could_be_classes;
        let predictions = self.unassigned().filter(is_prediction).chain(self.with(Role::Prediction));
        self.numeric().chain(predictions).any(|column| !columns.contains(&column.at))
    }
}
