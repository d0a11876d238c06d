//! This view puts the study's design into words.

use serde::Serialize;

use crate::model::context::Context;
use crate::text::numbers::count;
use crate::text::words::{counted, shortened};

/// Each text is absent where the data have no such part.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DesignView {
    /// This names the clusters or the repeats, even if the user has declined them.
    clusters: Option<String>,
    folds: Option<String>,
}

pub fn describe(context: Context) -> DesignView {
    let (conditions, summary) = (context.conditions(), context.selected().summary);
    let clusters = conditions.cluster.as_ref().zip(summary.clusters);
    let declined =
        conditions.design.declined.as_ref().filter(|_| context.evaluation.summary.label_reports.is_empty());
    DesignView {
        clusters: (clusters.map(|(column, clusters)| format!("{} clusters by {column}", count(clusters))))
            .or(conditions.repeats.as_ref().map(|column| format!("repeats of the same cases by {column}")))
            .or(declined.map(|column| format!("clusters by {}", shortened(column, 40)))),
        folds: (summary.folds > 0).then(|| counted(summary.folds, "fold")),
    }
}

pub fn sentence(context: Context) -> String {
    format!("Design: {}.", parts(context))
}

pub fn parts(context: Context) -> String {
    let DesignView { clusters, folds } = describe(context);
    let dependence = clusters.filter(|_| context.conditions().dependence().is_some());
    let held_out = context
        .conditions()
        .design
        .held_out()
        .map(|filter| format!("the held-out rows, where {}", filter.text()));
    let weights = context
        .conditions()
        .design
        .weight
        .as_ref()
        .map(|column| format!("weights from {}", shortened(column, 40)));
    let parts = [held_out, dependence.or(Some("independent rows".into())), weights, folds];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}
