//! The ROC curve as it is built, case by case. Each square of its grid is one positive paired with one negative.

use plotters::style::Color;

use super::curve::{Curve, Kind};
use super::grid::{Axis, Grid};
use super::pen::Pen;
use super::{Layer, Scene};
use crate::stats::confusion::Confusion;
use crate::text::numbers::count;

/// With more rows in a class, the squares are too small to count.
const MOST_SQUARES: f64 = 60.0;

pub fn draw(pen: &mut Pen, scene: Scene, shades_pairs: bool, layer: Layer) {
    let grid = Grid::square(pen.frame, Axis::UNIT, Axis::UNIT);
    let Some(model) = scene.view.shown(scene.analysis).find(|model| model.index == scene.view.selected)
    else {
        return;
    };
    let curve = match Curve::new(Kind::Roc, model.sweep, &grid) {
        Ok(curve) => curve,
        Err(reason) => return grid.excuse(pen, reason.0),
    };
    let (color, width) = (pen.theme.model(model.style), pen.weight(3.0));
    if layer == Layer::Base {
        draw_squares(pen, scene, &grid, &model.sweep.confusion(0));
        if shades_pairs {
            pen.path(&curve.outline(model.sweep.last()), color.mix(0.4), pen.weight(1.5), None);
        }
        return;
    }
    let (outline, at) = (curve.outline(model.step), curve.at(model.step));
    if shades_pairs {
        pen.polygon(&[&outline[..], &[(at.0, grid.area.bottom)]].concat(), color.mix(0.25));
    }
    pen.path(&outline, color, width, None);
    if let Some(before) = model.step.checked_sub(1).map(|step| curve.at(step)).filter(|_| !shades_pairs) {
        let theme = pen.theme;
        let hue = if before.0 == at.0 {
            theme.positive
        } else if before.1 == at.1 {
            theme.negative
        } else {
            theme.ink
        };
        pen.path(&[before, at], hue, 1.8 * width, None);
    }
    pen.disc(at, 2.2 * width, pen.theme.paper);
    pen.disc(at, 1.7 * width, color);
}

fn draw_squares(pen: &mut Pen, scene: Scene, grid: &Grid, totals: &Confusion) {
    let summary = &scene.analysis.summary;
    let (found, flagged) = (&summary.positive_noun, &summary.negative_noun);
    let (across, up) = (totals.negatives(), totals.positives());
    if across.max(up) > MOST_SQUARES || summary.models[scene.view.selected].has_weights {
        return grid.draw(
            pen,
            &format!("FPR: share of {flagged} flagged"),
            &format!("TPR: share of {found} found"),
        );
    }
    let ticks = |rows: f64| -> Vec<(f64, String)> {
        (0..=rows as usize).map(|row| (row as f64 / rows, count(row as f64))).collect()
    };
    let (x, y) = (ticks(across), ticks(up));
    grid.draw_lines(pen, x.iter().map(|tick| tick.0), y.iter().map(|tick| tick.0), pen.theme.muted.mix(0.3));
    let spaced = |ticks: Vec<(f64, String)>| -> Vec<_> {
        ticks.iter().step_by(ticks.len().div_ceil(9)).cloned().collect()
    };
    grid.draw_labels(
        pen,
        (&format!("{flagged} flagged (FP)"), &spaced(x)),
        (&format!("{found} found (TP)"), &spaced(y)),
    );
}
