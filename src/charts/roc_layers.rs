//! These layers add the analyses' results, the convex hull and the iso-cost line to the ROC chart.

use super::kit::iso_cost::IsoCost;
use super::kit::prelude::*;
use crate::analyses::comparison::marks;
pub use crate::analyses::comparison::marks::above_strip;
use crate::analyses::{bootstrap, folds};
use crate::stats::regions;

pub fn caption(scene: Scene) -> Vec<Option<String>> {
    vec![
        marks::strip_caption(scene),
        bootstrap::layer::caption(scene),
        folds::layer::caption(scene),
        (scene.layers.hull || scene.layers.cost_line).then(|| "Wide grey line: convex hull.".into()),
        marks::crossings(scene).next().filter(|_| !scene.layers.compares).map(|_| "×: a crossing.".into()),
    ]
}

/// Tells whether a layer shades the chart, which would be hard to tell from the area under the curve.
pub fn has_shading(scene: Scene) -> bool {
    scene.layers.hull || bootstrap::layer::caption(scene).is_some()
}

/// Returns the corners of the visible curves' convex hull, apart from those that would not show on the chart.
fn hull(scene: Scene) -> Vec<(f64, f64)> {
    let [from, to] = scene.settings.zoom;
    let tolerance = if scene.settings.log { 1e-6 } else { 1e-4 * (to - from).max(0.01) };
    regions::hull(&Vec::from_iter(scene.visible().map(|model| model.sweep)), tolerance)
}

pub fn draw_beneath(pen: &mut Pen, scene: Scene, grid: &Grid, labels: &mut Labels) {
    folds::layer::draw(pen, scene, grid);
    bootstrap::layer::draw(pen, scene, grid);
    if scene.layers.hull || scene.layers.cost_line {
        let corners = hull(scene);
        pen.path(&grid.line(&corners), pen.theme.muted.mix(0.35), pen.weight(4.5), None);
        labels.avoid(&grid.line(&corners));
        if let Some(line) = scene.layers.cost_line.then(|| cost_line(scene, grid, &corners)).flatten() {
            pen.path(&line, pen.theme.ink, pen.weight(1.3), None);
            labels.note(&line, "equal cost", pen.theme.ink);
        }
    }
    marks::draw_strip(pen, scene, grid);
}

/// In Compare, the shading of the gap already shows where the curves cross.
pub fn draw_above(pen: &mut Pen, scene: Scene, grid: &Grid) {
    if !scene.layers.compares {
        marks::draw_crossings(pen, scene, grid);
    }
}

/// All points on the iso-cost line cost the same as the cheapest corner of the hull.
fn cost_line(scene: Scene, grid: &Grid, corners: &[(f64, f64)]) -> Option<Vec<Point>> {
    let lines = IsoCost::new(scene.selected())?;
    let cheapest = corners.iter().copied().min_by(|&a, &b| lines.cost(a).total_cmp(&lines.cost(b)))?;
    Some(lines.through(grid, cheapest))
}
