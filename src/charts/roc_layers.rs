//! These layers add the analyses' results, the convex hull and the iso-cost line to the ROC chart.

use super::kit::prelude::*;
use crate::analyses::comparison::marks;
pub use crate::analyses::comparison::marks::{above_strip, draw_crossings as draw_above};
use crate::analyses::{bootstrap, folds};
use crate::stats::confusion::Confusion;
use crate::views::hull;

pub fn caption(scene: Scene) -> Vec<Option<String>> {
    vec![
        marks::strip_caption(scene),
        bootstrap::layer::caption(scene),
        folds::layer::caption(scene),
        (scene.layers.hull || scene.layers.cost_line).then(|| "Wide grey line: convex hull.".into()),
        marks::crossings(scene).next().map(|_| "×: a crossing.".into()),
    ]
}

/// Tells whether a layer shades the chart, which would be hard to tell from the area under the curve.
pub fn has_shading(scene: Scene) -> bool {
    scene.layers.hull || bootstrap::layer::caption(scene).is_some()
}

pub fn draw_beneath(pen: &mut Pen, scene: Scene, grid: &Grid) {
    folds::layer::draw(pen, scene, grid);
    bootstrap::layer::draw(pen, scene, grid);
    if scene.layers.hull || scene.layers.cost_line {
        let corners: Vec<_> = hull::corners(scene.context).iter().map(|corner| corner.at).collect();
        pen.path(&grid.line(&corners), pen.theme.muted.mix(0.35), pen.weight(4.5), None);
        if scene.layers.cost_line {
            draw_cost_line(pen, scene, grid, &corners);
        }
    }
    marks::draw_strip(pen, scene, grid);
}

/// All points on the iso-cost line cost the same as the cheapest corner of the hull.
fn draw_cost_line(pen: &mut Pen, scene: Scene, grid: &Grid, corners: &[(f64, f64)]) -> Option<()> {
    // Costs that differ from row to row give no straight line.
    let model = Some(scene.selected()).filter(|model| model.adjustments.costs.is_none())?;
    let (positives, negatives) = model.sweep.both_classes().ok()?;
    let cost = |(fpr, tpr): (f64, f64)| {
        let (fnr, tnr) = (1.0 - tpr, 1.0 - fpr);
        let c = Confusion::new(tpr * positives, fnr * positives, fpr * negatives, tnr * negatives);
        Metric::Cost.of(&c, &scene.settings.params).unwrap_or(0.0)
    };
    let (up, across) = (cost((1.0, 0.0)) - cost((0.0, 0.0)), cost((0.0, 0.0)) - cost((0.0, 1.0)));
    let (x, y) = corners.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
    let reach = Some(2.0 / up.max(across)).filter(|_| up.min(across) >= 0.0 && up.max(across) > 0.0)?;
    let line = grid.line(&[(x - reach * across, y - reach * up), (x + reach * across, y + reach * up)]);
    pen.path(&line, pen.theme.ink, pen.weight(1.3), None);
    let (start, end, font) = (line.first()?, line.last()?, pen.frame.font);
    // The curves lie below and to the right of the line, so the other side is free where there is room.
    let (room_left, room_above) = (end.0 - grid.area.left, start.1 - grid.area.top);
    let at = if room_left > 5.5 * font && room_above > 2.0 * font {
        (grid.area.left + 0.3 * font, grid.area.top + 0.7 * font)
    } else if start.1 - end.1 > end.0 - start.0 {
        (end.0, end.1 - 0.5 * font)
    } else {
        (start.0 + 0.3 * font, (start.1 + 0.9 * font).min(grid.area.bottom - font))
    };
    pen.text("equal cost", at, TextFormat::left(pen.theme.ink).sized(0.9));
    Some(())
}
