//! A descriptive column says something of a case, and is no label, model's output or ID.

use crate::input::kind::Kind;
use crate::input::lookup::is_ignored;
use crate::input::prelude::*;
use crate::input::reason::Reason;

/// Returns a table's descriptive columns. Those that are read as models are among them if they look like features.
pub fn columns(table: &Table, file: &FileReading, choices: &Choices) -> Vec<usize> {
    let is_descriptive = |&at: &usize| {
        let name = Name::of(&table.columns[at].name);
        let is_feature = file
            .outputs
            .iter()
            .any(|output| output.column == at && matches!(output.kind, Kind::Covariate | Kind::Feature));
        let fits = match (file.role(at), file.reason(at)) {
            (Role::Score, Reason::Numbers | Reason::OrderedWords) => is_feature,
            (
                Role::Unused,
                Reason::Covariate | Reason::Feature | Reason::FreeWeight | Reason::NamesNoModels,
            ) => true,
            (
                Role::Unused,
                Reason::NoRole
                | Reason::CouldBeLabel
                | Reason::Bookkeeping
                | Reason::ScoreOfNoClass
                | Reason::Unread,
            ) => !name.is_output() && !name.is_prediction() && !name.is_correctness() && !name.is_label(),
            (Role::Unused, Reason::OtherId) => name.is_site(),
            _ => false,
        };
        let is_cluster = file.dependence.clusters.as_ref().is_some_and(|&(column, _)| column == at);
        fits && !is_cluster && (!name.is_id() || name.is_site()) && !is_ignored(table, at, choices)
    };
    (0..table.columns.len()).filter(is_descriptive).collect()
}
