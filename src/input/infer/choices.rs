use serde::{Deserialize, Serialize};

use super::filter::Filter;
use crate::input::cell::DecimalMark;
use crate::input::table::Table;
use crate::input::unicode::nfc;
use crate::stats::confusion::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Label,
    Score,
    /// A confidence is the probability of the predicted class, whichever class that is.
    Confidence,
    Prediction,
    Count,
    Weight,
    Fold,
    Id,
    Model,
    Unused,
}

impl Role {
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
    /// The column is given by its name, or as `file:name` to match in one file only.
    pub column: String,
    pub role: Role,
}

/// These are the user's explicit choices. Everything else is inferred.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Choices {
    /// A later entry overrides an earlier one.
    pub roles: Vec<ChosenRole>,
    pub positive: Option<String>,
    /// If this list is not empty, only these models or columns are used, in this order.
    pub only: Vec<String>,
    /// In these models or columns, a lower score means positive.
    pub lower: Vec<String>,
    /// In these, a higher score means positive, even though they are named after the negative class.
    pub higher: Vec<String>,
    pub removed: Vec<String>,
    /// These labels mean that a row's class is unknown.
    pub missing: Vec<String>,
    /// Each entry has a column of words, and those words from the lowest score to the highest.
    pub orders: Vec<(String, Vec<String>)>,
    /// This says whether the models were scored on the same cases, whatever the rows suggest.
    pub paired: Option<bool>,
    pub decimal: Option<DecimalMark>,
    pub skip_bad_rows: bool,
    /// A row is used only if it passes all of these.
    pub filters: Vec<Filter>,
    /// The threshold is chosen on the rows that pass this, and all else is for the other rows.
    pub choose_on: Option<Filter>,
    /// Each entry is `COLUMN` or `COLUMN:CUT`, and so is `per`.
    pub groups: Vec<String>,
    /// A budget holds for each period of this column.
    pub per: Option<String>,
    pub cluster: Option<String>,
    pub cost_columns: Cells<Option<String>>,
    pub multi_label: bool,
}

impl Choices {
    /// Returns the names of the columns that describe the cases, without any cut.
    pub fn covariates<'a>(&'a self, tables: &'a [&Table]) -> impl Iterator<Item = &'a str> {
        let uncut = |text: &'a String| {
            let is_column = tables.iter().any(|table| find_column(table, text).is_some());
            text.rsplit_once(':').filter(|_| !is_column).map_or(text.as_str(), |it| it.0)
        };
        let Cells { tp, fn_, fp, tn } = &self.cost_columns;
        let whole = [&self.cluster, tp, fn_, fp, tn].into_iter().flatten().map(String::as_str);
        self.groups.iter().chain(&self.per).map(uncut).chain(whole)
    }
}

pub fn full_name(table: &Table, column: usize) -> String {
    format!("{}:{}", table.name, table.columns[column].name)
}

pub fn find_column(table: &Table, wanted: &str) -> Option<usize> {
    let wanted = &*nfc(wanted);
    let exact = |name: &str| table.columns.iter().position(|column| column.name == name);
    let bare = wanted.strip_prefix(&*nfc(&table.name)).and_then(|rest| rest.strip_prefix(':'));
    (exact(wanted).or_else(|| exact(bare?)))
        .or_else(|| table.columns.iter().position(|column| column.name.eq_ignore_ascii_case(wanted.trim())))
}
