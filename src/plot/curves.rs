//! The ROC chart and the precision-recall chart.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::curve::{Curve, Kind};
use super::grid::{Axis, Grid};
use super::legend::{self, Entry};
use super::pen::{Area, Frame, Pen, Point, Type};
use super::theme::Theme;
use super::{Hit, Layer, Scene, layers};
use crate::report::areas::auc_interval;
use crate::report::metrics::interval;
use crate::report::view::{Shown, letter};
use crate::stats::metric::Metric;
use crate::stats::roc;
use crate::text::numbers::{decimal, level};

/// The models that have a curve, with the selected one last, to lie on top.
fn curves<'a>(scene: Scene<'a>, kind: Kind, grid: &'a Grid) -> Vec<(Shown<'a>, Curve<'a>)> {
    let shown = scene.view.shown(scene.analysis);
    let mut curves: Vec<_> =
        shown.filter_map(|model| Some((Curve::new(kind, model.sweep, grid).ok()?, model))).collect();
    curves.sort_by_key(|(_, model)| model.index == scene.view.selected);
    curves.into_iter().map(|(curve, model)| (model, curve)).collect()
}

pub fn grid(frame: Frame, scene: Scene, kind: Kind) -> Grid {
    if kind == Kind::Pr {
        return Grid::square(frame, Axis::UNIT, Axis::UNIT);
    }
    let x = scene.fpr_axis();
    let heights =
        scene.view.shown(scene.analysis).filter(|model| model.sweep.both_classes().is_ok()).flat_map(
            |model| {
                let from = scene.view.zoom[0];
                [
                    if from == 0.0 { 0.0 } else { roc::tpr_at(model.sweep, from * (1.0 - 1e-9)) },
                    roc::tpr_at(model.sweep, x.high),
                ]
            },
        );
    let y = if scene.view.zoom == [0.0, 1.0] { Axis::UNIT } else { Axis::around(heights) };
    // Only the whole curve has two like axes, and a reason to be square.
    let is_whole = scene.view.zoom == [0.0, 1.0] && !x.log;
    layers::above_strip(frame, scene, |frame| {
        if is_whole { Grid::square(frame, x, y) } else { Grid::wide(frame, x, y, [3.7, 0.9, 1.2]) }
    })
}

pub fn draw(pen: &mut Pen, scene: Scene, kind: Kind, layer: Layer) {
    let grid = grid(pen.frame, scene, kind);
    match layer {
        Layer::Base => draw_curves(pen, scene, kind, &grid),
        Layer::Overlay => draw_points(pen, scene, kind, &grid),
    }
}

fn draw_curves(pen: &mut Pen, scene: Scene, kind: Kind, grid: &Grid) {
    let summary = &scene.analysis.summary;
    let (found, flagged) = (&summary.positive_noun, &summary.negative_noun);
    match kind {
        Kind::Roc => grid.draw(
            pen,
            &format!("FPR: share of {flagged} flagged"),
            &format!("TPR: share of {found} found"),
        ),
        Kind::Pr => grid.draw(pen, &format!("Recall: share of {found} found"), "Precision"),
    }
    let selected = &scene.analysis.sweeps[scene.view.selected];
    let curves = curves(scene, kind, grid);
    if let (Err(reason), true) = (Curve::new(kind, selected, grid), curves.is_empty()) {
        return grid.excuse(pen, reason.0);
    }
    let (positives, negatives) = selected.totals();
    let chance = match kind {
        Kind::Roc => [(0.0, 0.0), (1.0, 1.0)],
        Kind::Pr => [0.0, 1.0]
            .map(|recall| (recall, if positives > 0.0 { positives / (positives + negatives) } else { 0.0 })),
    };
    pen.path(&grid.line(&chance), pen.theme.muted.mix(0.6), pen.weight(1.0), Some((4.0, 4.0)));

    if kind == Kind::Roc {
        layers::draw_beneath(pen, scene, grid);
    }
    let has_intervals = scene.findings.intervals && kind == Kind::Roc;
    let outlines: Vec<Vec<Point>> =
        curves.iter().map(|(model, curve)| curve.outline(model.sweep.last())).collect();
    let entries = scene.view.shown(scene.analysis).map(|model| {
        let figures = &summary.models[model.index];
        let figure = if kind == Kind::Roc { &figures.auc } else { &figures.average_precision };
        Entry {
            style: model.style,
            name: model.name,
            value: if figure.value.is_some() { &figure.text } else { "none" },
            note: match auc_interval(figures, scene.view.level) {
                Ok([low, high]) if has_intervals => format!("({}–{})", decimal(low), decimal(high)),
                _ => String::new(),
            },
        }
    });
    let entries: Vec<Entry> = entries.collect();
    let heading = match kind {
        Kind::Roc if entries.iter().any(|it| !it.note.is_empty()) => {
            format!("AUC ({} DeLong)", level(scene.view.level))
        }
        Kind::Roc => "AUC".into(),
        Kind::Pr => "Average precision".into(),
    };
    legend::draw(pen, grid.area, &heading, &entries, &outlines);
    for ((model, _), outline) in curves.iter().zip(&outlines) {
        let width = pen.weight(if model.index == scene.view.selected { 2.5 } else { 2.0 });
        pen.path(outline, pen.theme.model(model.style), width, Theme::dashes(model.style));
    }
    if kind == Kind::Roc {
        layers::draw_above(pen, scene, grid);
    }
}

/// Wilson's interval on each of the point's two rates.
fn draw_cross(pen: &mut Pen, scene: Scene, kind: Kind, grid: &Grid, model: &Shown, at: Point) {
    let (c, color, width) =
        (model.sweep.confusion(model.step), pen.theme.model(model.style), pen.weight(1.3));
    let rates = if kind == Kind::Roc { [Metric::Fpr, Metric::Tpr] } else { [Metric::Tpr, Metric::Precision] };
    let counted = crate::report::view::View { stakes: Default::default(), ..scene.view.clone() };
    let [across, up] =
        rates.map(|rate| interval(rate, &c, &counted, &scene.analysis.summary.models[model.index]));
    let Some((across, up)) = across.zip(up) else { return };
    let (low, high, cap) = (grid.at((across[0], up[0])), grid.at((across[1], up[1])), 0.22 * pen.frame.font);
    pen.rule((low.0, at.1), (high.0, at.1), color, width);
    pen.rule((at.0, low.1), (at.0, high.1), color, width);
    for (x, y) in [low, high] {
        pen.rule((x, at.1 - cap), (x, at.1 + cap), color, width);
        pen.rule((at.0 - cap, y), (at.0 + cap, y), color, width);
    }
}

/// The models whose operating point is on the chart.
pub fn points_in_view(frame: Frame, scene: Scene, kind: Kind) -> Vec<usize> {
    let grid = grid(frame, scene, kind);
    curves(scene, kind, &grid)
        .iter()
        .filter(|(model, curve)| curve.is_in_view(model.step))
        .map(|it| it.0.index)
        .collect()
}

/// Beside a point, and away from the other points and letters, so that it is not taken for theirs.
fn place_for_letter(at: Point, taken: &[Point], area: Area, font: f64) -> Point {
    let corners = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)]
        .map(|(x, y)| (at.0 + x * 0.85 * font, at.1 + y * 0.85 * font));
    let is_inside = |&(x, y): &Point| y < area.bottom && (x - area.left).min(y - area.top) > 0.4 * font;
    let room = |(x, y): Point| {
        let others = taken.iter().filter(|&&other| other != at);
        others.map(|other| (other.0 - x).hypot(other.1 - y)).fold(2.0 * font, f64::min)
    };
    let inside = corners.into_iter().filter(is_inside).rev();
    inside.max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(corners[1])
}

fn draw_points(pen: &mut Pen, scene: Scene, kind: Kind, grid: &Grid) {
    let mut curves = curves(scene, kind, grid);
    curves.retain(|(model, curve)| curve.is_in_view(model.step));
    let mut taken: Vec<Point> = curves.iter().map(|(model, curve)| curve.at(model.step)).collect();
    for (model, curve) in &curves {
        let (at, color, paper) = (curve.at(model.step), pen.theme.model(model.style), pen.theme.paper);
        let is_selected = model.index == scene.view.selected;
        let radius = pen.frame.font * if is_selected { 0.75 } else { 0.62 };
        if scene.findings.intervals {
            // A lettered disc would hide a short cross, so the letter stands beside a small one.
            draw_cross(pen, scene, kind, grid, model, at);
            let radius = 0.45 * radius;
            pen.disc(at, radius + pen.weight(1.0), paper);
            pen.ring(at, radius, color, if is_selected { radius } else { pen.weight(1.5) });
            let beside = place_for_letter(at, &taken, grid.area, pen.frame.font);
            taken.push(beside);
            pen.text(&letter(model.style), beside, Type::new(color, HPos::Center).bold());
            continue;
        }
        if is_selected {
            pen.rule((grid.area.left, at.1), at, color.mix(0.4), 1.0);
            pen.rule((at.0, grid.area.bottom), at, color.mix(0.4), 1.0);
        }
        pen.disc(at, radius + pen.weight(1.5), paper);
        pen.ring(at, radius, color, if is_selected { radius } else { pen.weight(1.5) });
        let how = Type { size: 0.85, ..Type::new(if is_selected { paper } else { color }, HPos::Center) };
        pen.text(&letter(model.style), (at.0, at.1 + 0.05 * pen.frame.font), how.bold());
    }
}

pub fn hit(frame: Frame, scene: Scene, kind: Kind, at: Point, is_dragging: bool) -> Option<Hit> {
    let grid = grid(frame, scene, kind);
    let distance = |to: Point| (to.0 - at.0).hypot(to.1 - at.1);
    let mut curves = curves(scene, kind, &grid);
    curves.retain(|(model, _)| !is_dragging || model.index == scene.view.selected);
    // A press on an operating point takes hold of it without moving it.
    let is_held = |(model, curve): &&(Shown, Curve)| {
        curve.is_in_view(model.step) && distance(curve.at(model.step)) <= frame.font
    };
    if let Some((model, _)) = curves.iter().rev().find(is_held).filter(|_| !is_dragging) {
        return Some(Hit { model: model.index, step: model.step });
    }
    let hits = curves.iter().rev().flat_map(|(model, curve)| {
        let steps = curve.steps(model.sweep.last()).into_iter().filter(|&step| curve.is_in_view(step));
        steps.map(move |step| (distance(curve.at(step)), Hit { model: model.index, step }))
    });
    let (distance, hit) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (is_dragging || distance <= 2.0 * frame.font).then_some(hit)
}
