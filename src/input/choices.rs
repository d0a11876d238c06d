//! The choices are all that the user says about the files. They constrain the reading.

use serde::{Deserialize, Serialize};

use super::cell::{DecimalMark, label_key};
use super::filter::Filter;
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
    /// The same cases come again for each value of this column.
    Repeat,
    Id,
    Model,
    Unused,
}

impl Role {
    /// Returns whether only one column of a table may have this role.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Label | Self::Count | Self::Weight | Self::Fold | Self::Repeat)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChosenRole {
    /// The column is given by its name, or as `file:name` to match in one file only. A label may be a condition.
    pub column: String,
    pub role: Role,
}

/// The user may accept these risks, which would otherwise raise a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Risk {
    MissingShards,
    RowOrder,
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
    /// In these, a higher score means positive, whatever their names or their AUCs suggest.
    pub higher: Vec<String>,
    pub removed: Vec<String>,
    /// These values mean that a row's class or score is unknown.
    pub missing: Vec<String>,
    /// Each entry has a column of words, and those words from the lowest score to the highest. For the label, the
    /// words are the classes in the order of the numbered score columns.
    pub orders: Vec<(String, Vec<String>)>,
    /// This says whether the models were scored on the same cases, whatever the rows suggest.
    pub paired: Option<bool>,
    pub decimal: Option<DecimalMark>,
    pub skip_bad_rows: bool,
    pub accepted: Vec<Risk>,
    /// A row is used only if it passes all of these.
    pub filters: Vec<Filter>,
    /// The threshold is chosen on the rows that pass this filter, and the results are for the other rows.
    pub choose_on: Option<Filter>,
    /// Each entry is `COLUMN` or `COLUMN:CUT`, and so is `per`.
    pub groups: Vec<String>,
    /// This column divides the rows into periods.
    pub per: Option<String>,
    pub cluster: Option<String>,
    /// No cluster is inferred, even if an ID repeats.
    pub independent: bool,
    /// The training rows are not left out.
    pub all_splits: bool,
    pub cost_columns: Cells<Option<String>>,
    pub multi_label: bool,
    /// A large file keeps all its numbers and dates, so that they can be searched for slices.
    pub keeps_features: bool,
    /// Arrays follow scikit-learn's conventions, so they raise no question.
    pub from_arrays: bool,
    /// A report compares its models at once, so their sort also finds what that needs. This changes no number.
    #[serde(skip)]
    pub is_for_report: bool,
}

impl Choices {
    pub fn of_role(column: impl Into<String>, role: Role) -> Self {
        Self::of_roles([column.into()], role)
    }

    /// Gives one role to each of these columns.
    pub fn of_roles(columns: impl IntoIterator<Item = String>, role: Role) -> Self {
        let roles = columns.into_iter().map(|column| ChosenRole { column, role }).collect();
        Self { roles, ..Self::default() }
    }

    pub fn of_positive(class: &str) -> Self {
        Self { positive: Some(class.into()), ..Self::default() }
    }

    /// Returns these choices together with those of an answer.
    pub fn and(&self, answer: &Self) -> Self {
        Self {
            roles: [&self.roles[..], &answer.roles].concat(),
            positive: answer.positive.clone().or(self.positive.clone()),
            lower: [&self.lower[..], &answer.lower].concat(),
            higher: [&self.higher[..], &answer.higher].concat(),
            missing: [&self.missing[..], &answer.missing].concat(),
            orders: [&self.orders[..], &answer.orders].concat(),
            paired: answer.paired.or(self.paired),
            decimal: answer.decimal.or(self.decimal),
            skip_bad_rows: self.skip_bad_rows || answer.skip_bad_rows,
            accepted: [&self.accepted[..], &answer.accepted].concat(),
            multi_label: self.multi_label || answer.multi_label,
            filters: [&self.filters[..], &answer.filters].concat(),
            cluster: answer.cluster.clone().or(self.cluster.clone()),
            independent: self.independent || answer.independent,
            ..self.clone()
        }
    }

    /// Returns whether the user has said that a label with this key is missing.
    pub fn is_missing(&self, key: &str) -> bool {
        self.missing.iter().any(|word| label_key(word) == key)
    }

    /// Returns the names that the user has given as models, without saying how to read them.
    pub fn model_names(&self) -> impl Iterator<Item = &String> {
        let ordered = self.orders.iter().map(|(name, _)| name);
        self.only.iter().chain(&self.lower).chain(&self.higher).chain(ordered)
    }

    pub fn all_filters(&self) -> impl Iterator<Item = &Filter> + Clone {
        self.filters.iter().chain(&self.choose_on)
    }
}
