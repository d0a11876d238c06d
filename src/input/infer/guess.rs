//! A guess holds one table's roles while they are being settled. A role that is given is not taken back.

use super::choices::{Role, full_name};
use super::content::Content;
use crate::input::column::Column;
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::names::Name;
use crate::input::table::Table;

pub struct Guess<'a> {
    pub table: &'a Table,
    pub names: Vec<Name>,
    pub contents: Vec<Content>,
    pub roles: Vec<Option<Role>>,
    pub findings: Findings,
}

/// This is what is known of a table besides its roles.
#[derive(Default)]
pub struct Findings {
    /// The user gave these columns their roles.
    pub chosen: Vec<usize>,
    /// The index is a column of row numbers.
    pub index: Option<usize>,
    /// These columns together identify a case, in the same order in every table.
    pub key: Vec<usize>,
    /// If the label column is ambiguous, the user must choose one of these columns.
    pub label_candidates: Vec<usize>,
    /// Only its having two values speaks for the label column.
    pub has_weak_label: bool,
    /// Each pair is a column of confidences and the column of predictions that they are for.
    pub confidences: Vec<(usize, usize)>,
    pub question: Option<InputError>,
    pub warnings: Vec<Warning>,
}

impl<'a> Guess<'a> {
    pub fn new(table: &'a Table) -> Self {
        let names = table.columns.iter().map(|column| Name::of(&column.name)).collect();
        let contents = table.columns.iter().map(Content::of).collect();
        Self { table, names, contents, roles: vec![None; table.columns.len()], findings: Findings::default() }
    }

    pub fn column(&self, at: usize) -> &'a Column {
        &self.table.columns[at]
    }

    pub fn choose(&mut self, column: usize, role: Role) {
        if let Some(earlier) = self.with(role).filter(|_| role.is_single()) {
            self.roles[earlier] = None;
            self.findings.chosen.retain(|&it| it != earlier);
        }
        self.roles[column] = Some(role);
        self.findings.chosen.push(column);
    }

    pub fn with(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&it| it == Some(role))
    }

    pub fn has(&self, role: Role) -> bool {
        self.with(role).is_some()
    }

    pub fn is_chosen(&self, column: usize) -> bool {
        self.findings.chosen.contains(&column)
    }

    /// Returns the columns that have no role yet, and that pass a test.
    pub fn open(&self, test: impl Fn(&Name, &Content) -> bool) -> Vec<usize> {
        let passes = |&at: &usize| self.roles[at].is_none() && test(&self.names[at], &self.contents[at]);
        (0..self.roles.len()).filter(passes).collect()
    }

    /// Gives the role to the open columns that pass. If only one may have it, the rest become unused.
    pub fn give(&mut self, role: Role, test: impl Fn(&Name, &Content) -> bool) {
        for column in self.open(test) {
            self.roles[column] = Some(if role.is_single() && self.has(role) { Role::Unused } else { role });
        }
    }

    /// Returns the columns that are scores, or that will be unless they get another role.
    pub fn score_columns(&self) -> Vec<usize> {
        let is_score = |&at: &usize| self.roles[at].map_or(self.contents[at].is_numeric, Role::is_score);
        (0..self.roles.len()).filter(is_score).collect()
    }

    pub fn warn(&mut self, code: &str, message: String) {
        self.findings.warnings.push(Warning::new(code, message));
    }

    /// Asks which of some roles a column has. Only the first question is kept.
    pub fn ask(&mut self, column: usize, message: String, advice: &str, roles: &[&'static str]) {
        let remedy = Remedy::Role { column: full_name(self.table, column), roles: roles.into() };
        let question = InputError::new(message).advice(advice).remedy(remedy).within(&self.table.name);
        self.findings.question.get_or_insert(question);
    }
}
