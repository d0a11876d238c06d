//! This module draws one dot for each repeat of each of the lab's estimates.

use super::experiments::{Estimate, Lab, LabResult, Repeats, threshold_index};
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub const ACCURACIES: Definition = Definition::wide("Estimates of accuracy", |pen, scene| {
    draw(pen, scene, "Accuracy", |repeats| &repeats.accuracies)
});
pub const RECALLS: Definition = Definition::wide("Estimates of recall", |pen, scene| {
    draw(pen, scene, "Recall", |repeats| &repeats.recalls)
});

/// The last estimate is the chosen one.
pub fn estimates(scene: Scene) -> Vec<Estimate> {
    let results = results_of::<Lab>(scene.answers);
    let estimate =
        |(_, result)| if let LabResult::Estimate(estimate) = result { Some(estimate) } else { None };
    results.filter_map(estimate).collect()
}

fn draw(pen: &mut Pen, scene: Scene, metric: &str, values: fn(&Repeats) -> &Vec<f64>) {
    let mut estimates = estimates(scene);
    let Some(chosen) = estimates.last().map(|estimate| estimate.design) else { return };
    estimates.sort_by_key(|estimate| estimate.design as u8);
    let threshold = threshold_index(scene.context);
    let mut x =
        Axis::around(estimates.iter().flat_map(|estimate| values(&estimate.repeats[threshold])).copied());
    x.high = x.high.min(1.0);
    let grid = Grid::wide(pen.frame, x, Axis::linear(0.0, estimates.len() as f64), [8.6, 0.5, 1.6]);
    let (font, theme) = (pen.frame.font, pen.theme);
    let title = format!("{metric} at {}, in each repeat", plain(scene.settings.analyses.lab.threshold));
    grid.draw_ticked(pen, (&title, &x.labelled(grid.area.width() / 3.5, font, level)), ("", &[]));
    let height = (0.5 * grid.area.height() / estimates.len() as f64).min(2.5 * font);
    for (row, estimate) in estimates.iter().rev().enumerate() {
        let (is_chosen, values) = (estimate.design == chosen, values(&estimate.repeats[threshold]));
        let color = if is_chosen { theme.model(0) } else { theme.muted };
        let at = |value: f64| grid.at((value, row as f64 + 0.5));
        let (mean, y) = at(values.iter().sum::<f64>() / values.len() as f64);
        let how = TextFormat { bold: is_chosen, ..TextFormat::right(color) };
        pen.text(estimate.design.words().0, (grid.area.left - 0.6 * font, y), how);
        pen.scatter(values.iter().map(|&value| at(value).0), y, height, color.mix(0.6));
        pen.rule((mean, y - 0.65 * height), (mean, y + 0.65 * height), color, pen.weight(2.5));
    }
}
