//! The conditions name the filter and the covariates, so that every number can say which rows it is for.

use serde::{Deserialize, Serialize};

use crate::input::build::Dataset;
use crate::input::build::design::StudyDesign;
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
    pub repeats: Option<String>,
    pub costs: Cells<Option<String>>,
    pub design: StudyDesign,
}

impl Conditions {
    pub fn of(Dataset { choices, design, has_positive, .. }: &Dataset) -> Self {
        let name = |column: &String| shortened(column, 40);
        let kept = || choices.filters.iter().chain(design.held_out());
        let filters = listed(kept().map(Filter::text).collect());
        let chosen_on = choices.choose_on.as_ref().map(Filter::text);
        let without = choices
            .choose_on
            .as_ref()
            .filter(|chosen| !kept().any(|filter| filter.column == chosen.column && filter.excludes(chosen)));
        let mut parts = Vec::from_iter((!filters.is_empty()).then(|| format!("where {filters}")));
        parts.extend(without.map(|filter| format!("without {}", filter.text())));
        Self {
            rows: (!parts.is_empty()).then(|| parts.join(", ")),
            chosen_on,
            groups: (!choices.groups.is_empty()).then(|| listed(choices.groups.iter().map(name).collect())),
            period: choices.per.as_ref().map(name),
            // Many classes have no intervals, so nothing there allows for clusters.
            cluster: design.cluster.as_ref().filter(|_| *has_positive).map(name),
            repeats: design.repeats.as_ref().filter(|_| *has_positive).map(name),
            design: design.clone(),
            costs: choices.cost_columns.clone().map(|column| column.as_ref().map(name)),
        }
    }

    /// Returns words such as "clustering by patient", if some rows are not independent.
    pub fn dependence(&self) -> Option<String> {
        let of_repeats =
            || self.repeats.as_ref().map(|column| format!("the repeats of the same cases in {column}"));
        self.cluster.as_ref().map(|column| format!("clustering by {column}")).or_else(of_repeats)
    }

    /// Returns the sentences for a caption or a note.
    pub fn sentence(&self) -> Option<String> {
        let rows = self.rows.as_ref().map(|rows| format!("Only the rows {rows}."));
        let dependence = self.dependence().map(|words| format!("Any intervals allow for {words}."));
        rows.into_iter().chain(dependence).reduce(|a, b| format!("{a} {b}"))
    }

    /// Returns words to append to a count of rows.
    pub fn suffix(&self) -> String {
        self.rows.as_ref().map_or(String::new(), |rows| format!(", {rows}"))
    }
}
