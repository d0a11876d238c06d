//! This layer shades each model's pointwise band on the ROC chart.

use super::band::Bootstrap;
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub fn caption(scene: Scene) -> Option<String> {
    results_of::<Bootstrap>(scene.answers).next()?;
    Some(format!("Shading: {} pointwise confidence bands.", level(scene.settings.level)))
}

pub fn draw(pen: &mut Pen, scene: Scene, grid: &Grid) {
    for (question, band) in results_of::<Bootstrap>(scene.answers) {
        let color = pen.theme.model(scene.model(question.model).style);
        pen.polygon(&grid.ribbon(band.points.into_iter()), color.mix(0.17));
    }
}
