//! The conditions name the filter and the covariates, so that every number can say which rows it is for.

use serde::{Deserialize, Serialize};

use crate::input::build::Dataset;
use crate::input::build::design::StudyDesign;
use crate::input::dates::PERIODS;
use crate::input::filter::Filter;
use crate::stats::confusion::Cells;
use crate::text::words::{listed, shortened};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Conditions {
    /// This is a text such as "where region = south" or "without split = valid".
    pub rows: Option<String>,
    /// The filters keep these rows. Of those, the ones that choose the threshold may be set aside.
    pub kept: Option<String>,
    pub set_aside: Option<String>,
    pub chosen_on: Option<String>,
    pub groups: Option<String>,
    pub period: Option<String>,
    pub cluster: Option<String>,
    pub repeats: Option<String>,
    pub costs: Cells<Option<String>>,
    pub design: StudyDesign,
}

/// Puts a choice such as "date:month" or "age:40,65" into words.
fn cut_name(choice: &str, names_column: bool) -> String {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    match choice.rsplit_once(':').map(|(column, cut)| (shortened(column, 40), cut)) {
        Some((column, cut)) if PERIODS.contains(&cut) => {
            if names_column {
                format!("{cut} of {column}")
            } else {
                cut.into()
            }
        }
        Some((column, "each")) => column,
        Some((column, cut)) if cut.split(',').all(is_number) => {
            format!("{column} (cut at {})", shortened(cut, 40))
        }
        _ => shortened(choice, 40),
    }
}

impl Conditions {
    pub fn of(Dataset { choices, design, has_positive, label_sets, .. }: &Dataset) -> Self {
        let has_intervals = *has_positive || label_sets.is_empty();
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
            kept: Some(filters).filter(|filters| !filters.is_empty()),
            set_aside: without.map(Filter::text),
            chosen_on,
            groups: (!choices.groups.is_empty())
                .then(|| listed(choices.groups.iter().map(|column| cut_name(column, true)).collect())),
            period: choices.per.as_ref().map(|column| cut_name(column, false)),
            // Several labels have no intervals, so nothing there allows for clusters.
            cluster: design.cluster.as_ref().filter(|_| has_intervals).map(name),
            repeats: design.repeats.as_ref().filter(|_| has_intervals).map(name),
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

    /// Returns words to append to a count of rows.
    pub fn suffix(&self) -> String {
        self.rows.as_ref().map_or(String::new(), |rows| format!(", {rows}"))
    }
}
