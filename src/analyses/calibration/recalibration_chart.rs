//! This chart shows the probability that each kind of recalibration gives to a score.

use super::recalibration::{Recalibrated, Recalibration};
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let name = scene.short_name(scene.settings.selected);
        vec![Some(format!("Both maps are fitted to all the rows of {name}."))]
    },
    figures: |scene| one_if(result(scene).is_some()),
    ..Definition::square("Recalibration", draw)
};

fn result(scene: Scene) -> Option<Recalibrated> {
    let mut results = results_of::<Recalibration>(scene.answers);
    results.find_map(|(question, result)| (question.model == scene.settings.selected).then_some(result))
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (axis, theme) = (curve_chart::probability_axis(scene), pen.theme);
    let grid = Grid::square(pen.frame, axis, Axis::UNIT);
    grid.draw(pen, "Original probability", "Recalibrated probability");
    let Some(Recalibrated { maps, .. }) = result(scene) else { return };
    let mut labels = grid.draw_reference(pen, DIAGONAL, Some("unchanged"));
    let scores = || (0..=400).map(|at| axis.value(f64::from(at) / 400.0));
    let logistic = Vec::from_iter(scores().filter_map(|x| Some((x, maps.logistic(x).ok()?))));
    let isotonic = Vec::from_iter(scores().map(|x| (x, maps.isotonic(x))));
    let lines = [
        ("isotonic", isotonic, theme.ink, 1.2),
        ("logistic", logistic, theme.model(scene.selected().style), 2.4),
    ];
    for (name, line, color, width) in &lines {
        pen.path(&grid.line(line), *color, pen.weight(*width), None);
        labels.name(&grid.line(line), name, *color, lines.len());
    }
    labels.draw(pen);
}
