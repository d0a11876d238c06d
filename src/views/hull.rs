//! The convex hull of all visible curves shows which model to use at which FPR.

use crate::model::context::Context;
use crate::stats::regions::{self, Corner, Region};
use crate::text::numbers;

/// Each corner's `curve` is a model's index. A corner that would not show on the chart is left out.
pub fn corners(context: Context) -> Vec<Corner> {
    let models = context.visible_indices();
    let sweeps = Vec::from_iter(context.visible().map(|model| model.sweep));
    let [from, to] = context.settings.zoom;
    let tolerance = if context.settings.log { 1e-6 } else { 1e-4 * (to - from).max(0.01) };
    let corners = regions::hull(&sweeps, tolerance).into_iter();
    corners.map(|corner| Corner { curve: corner.curve.map(|at| models[at]), ..corner }).collect()
}

pub fn describe(context: Context) -> String {
    let mut runs: Vec<Region> = Vec::new();
    for corner in corners(context).iter().filter(|corner| corner.curve.is_some()) {
        regions::extend(&mut runs, corner.at.0, corner.at.0, corner.curve);
    }
    let words = runs.iter().filter_map(|run| {
        let (name, fpr) = (context.short_name(run.leader?), context.settings.terms.fpr());
        Some(format!("{name} at {fpr} {}", numbers::span(run.from, run.to)))
    });
    match &runs[..] {
        [] => "No curve rises above chance.".into(),
        [Region { leader: Some(only), .. }] => {
            let name = context.short_name(*only);
            format!("In this sample the convex hull uses only {name}, whatever the costs.")
        }
        _ if runs.len() > 6 => {
            let changes = runs.len() - 1;
            format!("The convex hull changes model {changes} times, so no model leads over a clear range.")
        }
        _ => format!("In this sample the convex hull uses {}.", words.collect::<Vec<_>>().join(", then ")),
    }
}
