//! A reading is plain data that says how some files are understood: every column's role with its reason, the classes,
//! the keys that join the files, the study's design, and where each model's scores come from.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::choices::Role;
use super::classes::Classes;
use super::clusters::Clusters;
use super::column::Column;
use super::error::InputError;
use super::filter::Filter;
use super::kind::Kind;
use super::reason::Reason;
use super::table::Table;
use super::warning::Warning;
use crate::stats::sample::ClassIndex;

#[derive(Default)]
pub struct Reading {
    /// There is one for each table.
    pub files: Vec<FileReading>,
    pub classes: Classes,
    pub split: Option<Split>,
    pub selection: Selection,
    pub warnings: Vec<Warning>,
    /// With this question or fault, the reading is good only for a preview.
    pub doubt: Option<InputError>,
}

#[derive(Default)]
pub struct FileReading {
    /// A column has no entry until something is known of it.
    pub roles: Vec<Option<(Role, Reason)>>,
    pub label: Option<Label>,
    /// These columns together identify a case, in the same order in every table.
    pub key: Vec<usize>,
    pub outputs: Vec<Output>,
    pub dependence: Dependence,
}

/// A column divides the rows into training and held-out parts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Split {
    pub column: String,
    /// Each filter keeps one part.
    pub parts: Vec<Filter>,
    /// This part is reported, because the user has not said which rows to keep.
    pub held_out: Option<Filter>,
}

/// This says which of a table's rows are not independent.
#[derive(Clone, Default)]
pub struct Dependence {
    /// The rows with the same value in this column form a cluster.
    pub clusters: Option<(usize, Clusters)>,
    /// This column tells the repeats of the same cases apart, and there are so many repeats.
    pub repeats: Option<(usize, usize)>,
    /// This ID repeats, but the user has said that the rows are independent.
    pub declined: Option<usize>,
}

#[derive(Clone)]
pub enum Label {
    Column(usize),
    /// The column is made from a condition such as `rating>=4`, and holds true and false.
    Condition(Rc<Column>),
}

/// An output is one model, or one for each name in a table of stacked models.
#[derive(Clone)]
pub struct Output {
    pub column: usize,
    pub source: Source,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Source {
    /// The numbers are used as they are. Their name may say which class they are for.
    Score {
        class: Option<ClassIndex>,
        unit: Unit,
    },
    /// The words are the scores 1, 2, 3 and so on, if their order is known.
    Words {
        words: Vec<String>,
        is_ordered: bool,
    },
    /// The numbers are the confidence in the class that another column predicts.
    Confidence {
        predicted: usize,
        unit: Unit,
    },
    Predicted,
    ClassScores(ClassScores),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Probability,
    Percent,
    LogProbability,
    Logit,
    Other,
}

/// These columns are one model's scores for each class.
#[derive(Clone)]
pub struct ClassScores {
    /// The names of the columns share this part.
    pub stem: String,
    pub members: Vec<Member>,
    pub unit: Unit,
    /// The columns are numbered, and nothing but the order of the classes says which is which.
    pub is_order_guessed: bool,
}

#[derive(Clone)]
pub struct Member {
    pub column: usize,
    /// A class that no row has is known only by the column's name.
    pub class: Option<ClassIndex>,
    pub name: String,
}

/// Each table has a mask that is true for its excluded rows. An empty mask excludes none.
pub type Masks = Vec<Vec<bool>>;

#[derive(Default)]
pub struct Selection {
    pub reported: Masks,
    pub chosen_on: Option<Masks>,
    /// These rows pass the user's filters, but are not in the held-out part.
    pub other_parts: Option<Masks>,
    /// These rows pass the filters on all columns but the one that chooses the threshold's rows. They share a budget.
    pub all_parts: Option<Masks>,
    pub absent: Vec<AbsentValue>,
}

/// A filter names this value, which no row has.
#[derive(Clone)]
pub struct AbsentValue {
    pub filter: Filter,
    pub value: String,
    /// The column has this value, which was probably meant.
    pub near_miss: Option<String>,
}

pub fn is_excluded(mask: &[bool], row: usize) -> bool {
    mask.get(row) == Some(&true)
}

impl Selection {
    /// Tells whether a row is neither reported on nor used to choose the threshold.
    pub fn drops(&self, table: usize, row: usize) -> bool {
        is_excluded(&self.reported[table], row)
            && self.chosen_on.as_ref().is_none_or(|masks| is_excluded(&masks[table], row))
    }
}

impl FileReading {
    pub fn role(&self, column: usize) -> Role {
        self.roles[column].map_or(Role::Unused, |(role, _)| role)
    }

    pub fn reason(&self, column: usize) -> Reason {
        self.roles[column].map_or(Reason::NoRole, |(_, reason)| reason)
    }

    pub fn is_chosen(&self, column: usize) -> bool {
        self.reason(column) == Reason::Chosen
    }

    pub fn columns(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.roles[column].is_some_and(|(own, _)| own == role))
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns(role).next()
    }

    pub fn with_reason(&self, reason: Reason) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.reason(column) == reason)
    }

    /// Returns the label's column, unless the label is a condition.
    pub fn label_column(&self) -> Option<usize> {
        if let Some(Label::Column(at)) = self.label { Some(at) } else { None }
    }

    pub fn label_cells<'a>(&'a self, table: &'a Table) -> Option<&'a Column> {
        self.label.as_ref().map(|label| match label {
            Label::Column(at) => &table.columns[*at],
            Label::Condition(cells) => cells,
        })
    }
}

impl Output {
    /// Returns the columns that hold the output's numbers.
    pub fn columns(&self) -> Vec<usize> {
        match &self.source {
            Source::ClassScores(scores) => scores.members.iter().map(|member| member.column).collect(),
            _ => vec![self.column],
        }
    }
}
