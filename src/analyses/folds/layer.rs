//! This layer draws each fold's curve, and their mean, on the ROC chart.

use super::Folds;
use crate::analyses::results::results_of;
use crate::charts::kit::prelude::*;

pub fn caption(scene: Scene) -> Option<String> {
    results_of::<Folds>(scene.answers).find(|_| scene.layers.folds)?;
    Some("Faint: folds. Dotted: their mean, shaded by one SD. Bold: pooled.".into())
}

pub fn draw(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let answers = if scene.layers.folds { scene.answers } else { &[] };
    for (question, folds) in results_of::<Folds>(answers) {
        let color = pen.theme.model(scene.model(question.model).style);
        let spread = folds.mean_curve.iter().map(|&[fpr, mean, sd]| [fpr, mean - sd, mean + sd]);
        pen.polygon(&grid.ribbon(spread), color.mix(0.1));
        for curve in &folds.curves {
            pen.path(&grid.line(curve), color.mix(0.25), pen.weight(0.8), None);
        }
        let mean: Vec<_> = folds.mean_curve.iter().map(|&[fpr, mean, _]| (fpr, mean)).collect();
        pen.path(&grid.line(&mean), color, pen.weight(1.3), Some((1.0, 1.6)));
    }
}
