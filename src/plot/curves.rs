//! The ROC chart and the precision-recall chart.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::curve::{Curve, Kind};
use super::grid::{Axis, Grid};
use super::legend::{self, Entry};
use super::pen::{Frame, Pen, Point, Type};
use super::theme::Theme;
use super::{Hit, Layer, Scene};
use crate::report::view::{Shown, letter};

/// The models that have a curve, with the selected one last, to lie on top.
fn curves<'a>(scene: Scene<'a>, kind: Kind, grid: &'a Grid) -> Vec<(Shown<'a>, Curve<'a>)> {
    let shown = scene.view.shown(scene.analysis);
    let mut curves: Vec<_> =
        shown.filter_map(|model| Some((Curve::new(kind, model.sweep, grid).ok()?, model))).collect();
    curves.sort_by_key(|(_, model)| model.index == scene.view.selected);
    curves.into_iter().map(|(curve, model)| (model, curve)).collect()
}

pub fn draw(pen: &mut Pen, scene: Scene, kind: Kind, layer: Layer) {
    let grid = Grid::square(pen.frame, Axis::UNIT, Axis::UNIT);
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
    pen.path(
        &chance.map(|point| grid.at(point)),
        pen.theme.muted.mix(0.6),
        pen.weight(1.0),
        Some((4.0, 4.0)),
    );

    let outlines: Vec<Vec<Point>> =
        curves.iter().map(|(model, curve)| curve.outline(model.sweep.last())).collect();
    let entries = scene.view.shown(scene.analysis).map(|model| {
        let figures = &summary.models[model.index];
        let figure = if kind == Kind::Roc { &figures.auc } else { &figures.average_precision };
        Entry {
            style: model.style,
            name: model.name,
            value: if figure.value.is_some() { &figure.text } else { "none" },
        }
    });
    let heading = if kind == Kind::Roc { "AUC" } else { "Average precision" };
    legend::draw(pen, grid.area, heading, &entries.collect::<Vec<_>>(), &outlines);
    for ((model, _), outline) in curves.iter().zip(&outlines) {
        let width = pen.weight(if model.index == scene.view.selected { 2.5 } else { 2.0 });
        pen.path(outline, pen.theme.model(model.style), width, Theme::dashes(model.style));
    }
}

fn draw_points(pen: &mut Pen, scene: Scene, kind: Kind, grid: &Grid) {
    for (model, curve) in
        curves(scene, kind, grid).iter().filter(|(model, curve)| model.step >= curve.first_step())
    {
        let (at, color, paper) = (curve.at(model.step), pen.theme.model(model.style), pen.theme.paper);
        let is_selected = model.index == scene.view.selected;
        let radius = pen.frame.font * if is_selected { 0.75 } else { 0.62 };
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
    let grid = Grid::square(frame, Axis::UNIT, Axis::UNIT);
    let distance = |to: Point| (to.0 - at.0).hypot(to.1 - at.1);
    let mut curves = curves(scene, kind, &grid);
    curves.retain(|(model, _)| !is_dragging || model.index == scene.view.selected);
    // A press on an operating point takes hold of it without moving it.
    let is_held = |(model, curve): &&(Shown, Curve)| {
        model.step >= curve.first_step() && distance(curve.at(model.step)) <= frame.font
    };
    if let Some((model, _)) = curves.iter().rev().find(is_held).filter(|_| !is_dragging) {
        return Some(Hit { model: model.index, step: model.step });
    }
    let hits = curves.iter().rev().flat_map(|(model, curve)| {
        let steps = curve.steps(model.sweep.last()).into_iter();
        steps.map(move |step| (distance(curve.at(step)), Hit { model: model.index, step }))
    });
    let (distance, hit) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (is_dragging || distance <= 3.0 * frame.font).then_some(hit)
}
