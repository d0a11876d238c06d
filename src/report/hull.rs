//! Which model to use where, by the convex hull of all the drawn curves.

use super::analysis::Analysis;
use super::view::View;
use crate::stats::regions::{self, Corner, Region};
use crate::text::numbers;

/// Each corner's `curve` is a model's number. A corner that would not show on the chart is left out.
pub fn corners(analysis: &Analysis, view: &View) -> Vec<Corner> {
    let (models, sweeps): (Vec<usize>, Vec<_>) =
        view.shown(analysis).map(|model| (model.index, model.sweep)).unzip();
    let tolerance = if view.log { 1e-6 } else { 1e-4 * (view.zoom[1] - view.zoom[0]).max(0.01) };
    let corners = regions::hull(&sweeps, tolerance).into_iter();
    corners.map(|corner| Corner { curve: corner.curve.map(|at| models[at]), ..corner }).collect()
}

pub fn describe(analysis: &Analysis, view: &View) -> String {
    let mut runs: Vec<Region> = Vec::new();
    for corner in corners(analysis, view).iter().filter(|corner| corner.curve.is_some()) {
        regions::extend(&mut runs, corner.at.0, corner.at.0, corner.curve);
    }
    let words = runs.iter().filter_map(|run| {
        Some(format!("{} at FPR {}", view.short_name(run.leader?), numbers::span(run.from, run.to)))
    });
    match &runs[..] {
        [] => "No curve rises above chance.".into(),
        [Region { leader: Some(only), .. }] => {
            format!("In this sample {} alone makes the hull, whatever the costs.", view.short_name(*only))
        }
        _ if runs.len() > 6 => format!(
            "The hull changes model {} times, so no model owns a clear stretch of it.",
            runs.len() - 1
        ),
        _ => format!("In this sample the hull uses {}.", words.collect::<Vec<_>>().join(", then ")),
    }
}
