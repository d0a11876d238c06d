//! The conditions name the filter and the covariates, so that every number can say which rows it is for.

use serde::{Deserialize, Serialize};

use crate::input::choices::Choices;
use crate::input::filter::Filter;
use crate::stats::confusion::Cells;
use crate::text::words::{listed, shortened};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Conditions {
    /// This is a text such as "where region = south" or "without split = valid".
    pub rows: Option<String>,
    pub chosen_on: Option<String>,
    pub groups: Option<String>,
    pub period: Option<String>,
    pub cluster: Option<String>,
    pub costs: Cells<Option<String>>,
}

impl Conditions {
    pub fn of(choices: &Choices) -> Self {
        let name = |column: &String| shortened(column, 40);
        let filters = listed(choices.filters.iter().map(Filter::text).collect());
        let chosen_on = choices.choose_on.as_ref().map(Filter::text);
        let without = choices.choose_on.as_ref().filter(|chosen| {
            !choices.filters.iter().any(|filter| filter.column == chosen.column && filter.excludes(chosen))
        });
        let mut parts = Vec::from_iter((!filters.is_empty()).then(|| format!("where {filters}")));
        parts.extend(without.map(|filter| format!("without {}", filter.text())));
        Self {
            rows: (!parts.is_empty()).then(|| parts.join(", ")),
            chosen_on,
            groups: (!choices.groups.is_empty()).then(|| listed(choices.groups.iter().map(name).collect())),
            period: choices.per.as_ref().map(name),
            cluster: choices.cluster.as_ref().map(name),
            costs: choices.cost_columns.clone().map(|column| column.as_ref().map(name)),
        }
    }

    /// Returns a sentence for a caption or a note.
    pub fn sentence(&self) -> Option<String> {
        self.rows.as_ref().map(|rows| format!("Only the rows {rows}."))
    }

    /// Returns words to append to a count of rows.
    pub fn suffix(&self) -> String {
        self.rows.as_ref().map_or(String::new(), |rows| format!(", {rows}"))
    }
}
