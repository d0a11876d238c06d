//! The lessons build the ROC curve case by case. Each square of the grid is one pair of a positive and a negative.

use super::curve::Curve;
use super::prelude::*;

/// With more rows in a class, the squares are too small to count.
const MOST_SQUARES: f64 = 60.0;

struct ByCase;

impl CurveKind for ByCase {
    fn grid(&self, frame: Frame, _: Scene) -> Grid {
        Grid::square(frame, Axis::UNIT, Axis::UNIT)
    }
}

pub const fn definition(title: &'static str, base: fn(&mut Pen, Scene)) -> Definition {
    Definition {
        hit: |frame, scene, at, _| curve_chart::hit(frame, scene, &ByCase, at, true),
        describe: |scene| curve_chart::describe(scene, &ByCase, |model| format!("AUC {}", model.auc.text)),
        ..Definition::square(title, base)
    }
}

pub fn draw_base(pen: &mut Pen, scene: Scene, shows_whole_curve: bool) {
    let (grid, model) = (ByCase.grid(pen.frame, scene), scene.selected());
    let outline = match Curve::new(&ByCase, model.sweep, &grid) {
        Ok(curve) => curve.outline(model.sweep.last()),
        Err(reason) => return grid.explain_empty(pen, reason.0),
    };
    draw_squares(pen, scene, &grid);
    if shows_whole_curve {
        pen.path(&outline, pen.theme.model(model.style).mix(0.4), pen.weight(1.5), None);
    }
}

pub fn draw_so_far(pen: &mut Pen, scene: Scene, shades_pairs: bool) {
    let (grid, model) = (ByCase.grid(pen.frame, scene), scene.selected());
    let Ok(curve) = Curve::new(&ByCase, model.sweep, &grid) else { return };
    let (color, width) = (pen.theme.model(model.style), pen.weight(3.0));
    let (outline, at) = (curve.outline(model.step), curve.at(model.step));
    if shades_pairs {
        pen.polygon(&[&outline[..], &[(at.0, grid.area.bottom)]].concat(), color.mix(0.25));
    }
    pen.path(&outline, color, width, None);
    if let Some(before) = model.step.checked_sub(1).map(|step| curve.at(step)).filter(|_| !shades_pairs) {
        let theme = pen.theme;
        let hue = match (before.0 == at.0, before.1 == at.1) {
            (true, _) => theme.positive,
            (_, true) => theme.negative,
            _ => theme.ink,
        };
        pen.path(&[before, at], hue, 1.8 * width, None);
    }
    pen.disc(at, 2.2 * width, pen.theme.paper);
    pen.disc(at, 1.7 * width, color);
}

fn draw_squares(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let (summary, (up, across)) = (&scene.evaluation.summary, scene.selected().sweep.totals());
    if across.max(up) > MOST_SQUARES || scene.selected().summary.has_weights {
        return curve_chart::draw_roc_axes(pen, scene, grid);
    }
    let ticks = |rows: f64| (0..=rows as usize).map(move |row| row as f64 / rows);
    grid.draw_lines(pen, [across, up].map(ticks), pen.theme.muted.mix(0.3));
    let labels = |rows: f64| {
        let all = ticks(rows).enumerate().map(|(row, tick)| (tick, count(row as f64)));
        Vec::from_iter(all.step_by((rows as usize + 1).div_ceil(9)))
    };
    let x_title = format!("False positives ({})", summary.negative_noun);
    let y_title = format!("True positives ({})", summary.positive_noun);
    grid.draw_labels(pen, (&x_title, &labels(across)), (&y_title, &labels(up)));
}
