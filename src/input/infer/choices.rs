use serde::{Deserialize, Serialize};

use crate::input::cell::DecimalMark;
use crate::input::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Label,
    Score,
    /// The probability of whichever class was predicted.
    Confidence,
    /// A predicted class.
    Prediction,
    Count,
    Weight,
    Fold,
    Id,
    /// Names the model that a row belongs to.
    Model,
    Unused,
}

impl Role {
    /// A table has at most one column in such a role.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Label | Self::Count | Self::Weight | Self::Fold | Self::Id)
    }

    pub fn is_score(self) -> bool {
        matches!(self, Self::Score | Self::Confidence)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChosenRole {
    /// A column's name, or `file:name` for that file alone.
    pub column: String,
    pub role: Role,
}

/// What the user has settled. All else is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Choices {
    /// A later entry overrules an earlier one.
    pub roles: Vec<ChosenRole>,
    pub positive: Option<String>,
    /// Given any, only these models or columns, in this order.
    pub only: Vec<String>,
    /// The models or columns in which lower means positive.
    pub lower: Vec<String>,
    /// The models or columns to leave out.
    pub removed: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub skip_bad_rows: bool,
}

pub fn full_name(table: &Table, column: usize) -> String {
    format!("{}:{}", table.name, table.columns[column].name)
}

/// The column that the user means: by its exact name, or else in another letter case.
pub fn find_column(table: &Table, wanted: &str) -> Option<usize> {
    let exact = |name: &str| table.columns.iter().position(|column| column.name == name);
    let bare = wanted.strip_prefix(&table.name).and_then(|rest| rest.strip_prefix(':'));
    (exact(wanted).or_else(|| exact(bare?)))
        .or_else(|| table.columns.iter().position(|column| column.name.eq_ignore_ascii_case(wanted.trim())))
}
