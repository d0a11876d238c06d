//! The score is a shaded field, and the decision boundary is its contour at the threshold. The index is the learner's.

use super::{Boundaries, NODES, Trained};
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    overlay: draw_boundary,
    grid: Some(grid),
    caption: |_, scene| {
        let model = scene.model(scene.index);
        let key = "Orange: positive. Blue: negative. Solid points are predicted positive.";
        vec![Some(format!("{}, at a threshold of {}.", model.name, model.threshold_text())), Some(key.into())]
    },
    ..Definition::square("Decision boundary", draw_field)
};

/// Each class's hue has this many shades, so that neighbouring cells merge into few rectangles.
const SHADES: f32 = 8.0;

fn trained<'a>(scene: Scene<'a>) -> Option<(&'a Boundaries, Trained)> {
    let (question, all) = results_of::<Boundaries>(scene.answers).next()?;
    Some((question, all.into_iter().nth(scene.index)?))
}

fn grid(frame: Frame, scene: Scene) -> Grid {
    let ranges = trained(scene).map_or([[0.0, 1.0]; 2], |found| found.0.plane.ranges);
    let [x, y] = ranges.map(|[low, high]| Axis::linear(low, high));
    Grid::wide(frame, x, y, [3.7, 0.5, 1.0])
}

fn draw_field(pen: &mut Pen, scene: Scene) {
    let (grid, Some((question, trained))) = (grid(pen.frame, scene), trained(scene)) else { return };
    for (row, scores) in trained.of_nodes.chunks(NODES).enumerate() {
        let shades =
            Vec::from_iter(scores.iter().map(|score| ((2.0 * score - 1.0) * SHADES).round() / SHADES));
        let mut column = -0.5;
        for run in shades.chunk_by(|a, b| a == b) {
            let (left, bottom) = grid.at(question.node(column, row as f64 - 0.5));
            column += run.len() as f64;
            let (right, top) = grid.at(question.node(column, row as f64 + 0.5));
            let hue = pen.theme.class(run[0] > 0.0);
            pen.rectangle(Area { left, top, right, bottom }, hue.mix(0.3 * f64::from(run[0].abs())));
        }
    }
    let [x, y] = [grid.x, grid.y].map(|axis| axis.labelled(grid.area.width() / 2.5, pen.frame.font, plain));
    grid.draw_labels(pen, (&question.plane.features[0], &x), (&question.plane.features[1], &y));
}

fn draw_boundary(pen: &mut Pen, scene: Scene) {
    let (grid, Some((question, trained))) = (grid(pen.frame, scene), trained(scene)) else { return };
    let model = scene.model(scene.index);
    let threshold = model.threshold_value().unwrap_or(f64::INFINITY);
    for ends in contour(&trained.of_nodes, threshold as f32) {
        let ends = ends.map(|(column, row)| grid.at(question.node(column, row)));
        pen.path(&ends, pen.theme.ink, pen.weight(1.8), None);
    }
    let radius = pen.weight(3.8).min(grid.area.width() / 65.0);
    let points = question.plane.points.iter().zip(trained.of_points);
    for (point, score) in points.filter(|(point, _)| question.is_counted(point)) {
        let (at, hue) = (grid.at((point.0, point.1)), pen.theme.class(point.2));
        pen.disc(at, radius, hue);
        if score < threshold {
            pen.disc(at, 0.6 * radius, pen.theme.paper);
        }
    }
}

/// Marching squares: each cell of the grid joins the places where the level crosses its sides.
fn contour(scores: &[f32], level: f32) -> Vec<[Point; 2]> {
    let mut segments = Vec::new();
    for (row, column) in (0..NODES - 1).flat_map(|row| (0..NODES - 1).map(move |column| (row, column))) {
        let corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)];
        let mut crossings = (0..4).filter_map(|side| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let [a, b] = [from, to].map(|(column, row)| scores[row * NODES + column]);
            // A tree's score jumps between two nodes, and the threshold is often exactly one of its values.
            let share = if a == level || b == level { 0.5 } else { f64::from((level - a) / (b - a)) };
            let along = |from: usize, to: usize| from as f64 + share * (to as f64 - from as f64);
            ((a >= level) != (b >= level)).then(|| (along(from.0, to.0), along(from.1, to.1)))
        });
        while let Some(ends) = crossings.next().zip(crossings.next()) {
            segments.push(ends.into());
        }
    }
    segments
}
