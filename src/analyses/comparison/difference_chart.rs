//! This chart shows the challenger's TPR minus the baseline's along the FPR axis, with the bootstrap band.

use super::marks::{self, current_band};
use super::pairs::{baseline_and_challenger, challenger_first};
use crate::analyses::verdict::style_in;
use crate::charts::kit::prelude::*;
use crate::stats::roc;

pub const CHART: Definition = Definition {
    grid: Some(grid),
    keeps_strip: true,
    caption: |_, scene| {
        vec![
            current_band(scene)
                .map(|(question, _)| format!("Shading: {}", question.method(scene.settings.terms))),
        ]
    },
    figures: |scene| one_if(current_band(scene).is_some()),
    ..Definition::wide("Difference in TPR", draw)
};

/// Returns each FPR with the difference between the drawn curves there.
fn points(scene: Scene) -> Vec<(f64, f64)> {
    let sweeps =
        baseline_and_challenger(scene.context).map(|pair| pair.map(|model| &scene.evaluation.sweeps[model]));
    let Some([a, b]) = sweeps.filter(|both| both.iter().all(|sweep| sweep.both_classes().is_ok())) else {
        return Vec::new();
    };
    let fprs = scene.fpr_grid().points();
    fprs.into_iter().map(|fpr| (fpr, roc::tpr_at(b, fpr) - roc::tpr_at(a, fpr))).collect()
}

fn band(scene: Scene) -> Vec<[f64; 3]> {
    let Some((question, band)) = current_band(scene) else { return Vec::new() };
    let sign = if challenger_first(scene.context, question.pair) == question.pair { 1.0 } else { -1.0 };
    band.points.into_iter().map(|[fpr, gap, half]| [fpr, sign * gap - half, sign * gap + half]).collect()
}

fn grid(frame: Frame, scene: Scene) -> Grid {
    let edges = band(scene).into_iter().flat_map(|[_, low, high]| [low, high]);
    let reach = edges.chain(points(scene).into_iter().map(|(_, gap)| gap)).map(f64::abs).fold(1e-3, f64::max);
    // The lower name stands inside the plot, so the axis leaves room for it.
    let y = Axis::around([-1.15 * reach, 1.15 * reach].into_iter());
    marks::above_strip(frame, scene, |frame| Grid::wide(frame, scene.fpr_axis(), y, [4.9, 1.7, 1.0]))
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, points, theme) = (grid(pen.frame, scene), points(scene), pen.theme);
    let Some(pair) = baseline_and_challenger(scene.context).filter(|_| !points.is_empty()) else {
        return grid.explain_empty(pen, "it needs two curves");
    };

    let terms = scene.settings.terms;
    grid.draw(pen, terms.name(Metric::Fpr), &format!("Difference in {}", terms.short(Metric::Tpr)));
    pen.polygon(&grid.ribbon(band(scene).into_iter()), theme.muted.mix(0.16));
    let (area, font, zero) = (grid.area, pen.frame.font, grid.at((0.0, 0.0)).1);
    pen.rule((area.left, zero), (area.right, zero), theme.muted, 1.0);
    let line: Vec<_> = points.iter().map(|&point| grid.at(point)).collect();
    pen.path(&line, theme.ink, pen.weight(1.8), None);
    for fpr in marks::crossings(scene) {
        marks::cross(pen, grid.at((fpr, 0.0)));
    }
    for ((model, arrow), y) in
        pair.into_iter().rev().zip(['↑', '↓']).zip([area.top - 0.7 * font, area.bottom - 0.7 * font])
    {
        let name = pen.frame.fitted(&scene.legend_name(model), area.width() - 9.0 * font);
        let how = TextFormat::right(theme.model(style_in(scene, model))).bold();
        pen.text(&format!("{name} is higher {arrow}"), (area.right - 0.3 * font, y), how);
    }
    marks::draw_strip(pen, scene, &grid);
}
