//! One model's TPR minus another's along the FPR axis, with its bootstrap band.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::grid::{Axis, Grid};
use super::pen::{Frame, Pen, Type};
use super::{Scene, layers};
use crate::report::view::letter;
use crate::stats::roc;

/// FPR, difference and half-width. Before the band is known, the difference is that of the drawn curves.
fn points(scene: Scene) -> Vec<[f64; 3]> {
    if let Some(band) = scene.difference() {
        return band.points.clone();
    }
    let sweeps = scene.view.pair().map(|pair| pair.map(|model| &scene.analysis.sweeps[model]));
    let Some([a, b]) = sweeps.filter(|both| both.iter().all(|sweep| sweep.both_classes().is_ok())) else {
        return Vec::new();
    };
    scene
        .view
        .fprs(scene.analysis)
        .into_iter()
        .map(|fpr| [fpr, roc::tpr_at(a, fpr) - roc::tpr_at(b, fpr), 0.0])
        .collect()
}

pub fn grid(frame: Frame, scene: Scene) -> Grid {
    let reach = points(scene).iter().map(|[_, gap, half]| gap.abs() + half).fold(1e-3, f64::max);
    let y = Axis::around([-reach, reach].into_iter());
    layers::above_strip(frame, scene, |frame| Grid::wide(frame, scene.fpr_axis(), y, [4.9, 0.7, 1.0]))
}

pub fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, points, theme) = (grid(pen.frame, scene), points(scene), pen.theme);
    let Some(pair) = scene.view.pair().filter(|_| !points.is_empty()) else {
        return grid.excuse(pen, "it takes two curves");
    };
    let [a, b] = pair.map(|model| letter(scene.style(model)));
    grid.draw(pen, "FPR", &format!("TPR of {a} minus {b}"));
    pen.polygon(
        &grid.ribbon(points.iter().map(|&[fpr, gap, half]| [fpr, gap - half, gap + half])),
        theme.muted.mix(0.2),
    );
    let (area, font, zero) = (grid.area, pen.frame.font, grid.at((0.0, 0.0)).1);
    pen.rule((area.left, zero), (area.right, zero), theme.muted, 1.0);
    pen.path(
        &points.iter().map(|&[fpr, gap, _]| grid.at((fpr, gap))).collect::<Vec<_>>(),
        theme.ink,
        pen.weight(1.8),
        None,
    );
    for &fpr in scene.findings.crossings.iter().filter(|&&fpr| grid.x.holds(fpr)) {
        layers::cross(pen, grid.at((fpr, 0.0)));
    }
    for ((model, letter), y) in
        pair.into_iter().zip([a, b]).zip([area.top + 0.7 * font, area.bottom - 0.7 * font])
    {
        let name = pen.frame.fitted(&scene.view.models[model].name, area.width() - 9.0 * font);
        let how = Type::new(theme.model(scene.style(model)), HPos::Right).bold();
        pen.text(&format!("{letter} {name} above"), (area.right - 0.3 * font, y), how);
    }
    layers::draw_strip(pen, scene, &grid);
}
