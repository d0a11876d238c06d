//! These functions draw any kind of curve for all visible models, with a legend and the operating points.

use plotters::style::Color;

use super::curve::{Curve, CurveKind};
use super::definition::Hit;
use super::grid::{Axis, Grid, Line};
use super::legend::{Entry, Legend};
use super::pen::{Area, Frame, Pen, Point, TextFormat};
use super::scene::Scene;
use super::theme::Theme;
use crate::metrics::Metric;
use crate::model::context::ModelAtThreshold;
use crate::model::evaluation::ModelSummary;
use crate::model::settings::letter;
use crate::text::numbers::level;
use crate::text::words::listed;

/// Defines a chart that can be switched to beside the ROC curve, from a function that gives its kind of curve.
macro_rules! definition {
    ($title:literal, $label:literal, $kind:expr, $base:expr) => {
        Definition {
            switch_label: Some($label),
            overlay: |pen, scene| curve_chart::draw_points(pen, scene, &$kind(scene)),
            hit: |frame, scene, at, is_dragging| {
                curve_chart::hit(frame, scene, &$kind(scene), at, is_dragging)
            },
            describe: |scene| {
                curve_chart::describe(scene, &$kind(scene), |model| format!("AUC {}", model.auc.text))
            },
            caption: |frame, scene| vec![curve_chart::caption(frame, scene, &$kind(scene))],
            figures: one_for_two_classes,
            ..Definition::square($title, $base)
        }
    };
}

pub(crate) use definition;

/// With a rare class, nearly all probabilities are small, and the axis ends above them.
pub fn probability_axis(scene: Scene) -> Axis {
    let high = |ModelAtThreshold { sweep, .. }| {
        let step = sweep.first_step(|step| sweep.tp_fp(step).0 >= 0.02 * sweep.totals().0);
        sweep.threshold(step.max(1))
    };
    let highest = scene.with_probabilities().filter_map(high).fold(0.0, f64::max);
    let end = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].into_iter().find(|&end| highest <= end);
    Axis::linear(0.0, end.unwrap_or(1.0))
}

/// Marks the selected model's threshold on an axis of probabilities.
pub fn draw_threshold(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let model = scene.with_probabilities().find(|model| model.index == scene.settings.selected);
    if let Some(threshold) = model.and_then(|model| model.threshold_value()).filter(|&x| grid.x.holds(x)) {
        let x = grid.at((threshold, 0.0)).0;
        pen.rule((x, grid.area.top), (x, grid.area.bottom), pen.theme.ink.mix(0.5), pen.weight(1.2));
    }
}

type ModelCurve<'a> = (ModelAtThreshold<'a>, Curve<'a>);

/// Returns the models that have a curve. The selected one comes last, so that it lies on top.
fn curves<'a>(scene: Scene<'a>, kind: &'a dyn CurveKind, grid: &'a Grid) -> Vec<ModelCurve<'a>> {
    let with_curve = |model: ModelAtThreshold<'a>| Some((model, Curve::new(kind, model.sweep, grid).ok()?));
    let mut curves = Vec::from_iter(scene.visible().filter_map(with_curve));
    curves.sort_by_key(|(model, _)| model.index == scene.settings.selected);
    curves
}

pub fn draw_roc_axes(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let title = |metric| scene.settings.terms.first_name(metric);
    grid.draw(pen, title(Metric::Fpr), title(Metric::Tpr));
}

/// Only the ROC chart's legend gives intervals.
pub fn legend(frame: Frame, scene: Scene, has_intervals: bool) -> Legend {
    let names =
        scene.visible().filter(|_| !scene.layers.hides_legend).map(|model| scene.legend_name(model.index));
    let sample = if has_intervals { "AUC 0.000 (0.000–0.000)" } else { "AUC 0.000" };
    Legend::new(frame, names, sample)
}

/// Draws the line of a random classifier and returns true, or else says why no model has a curve.
pub fn draw_chance(pen: &mut Pen, scene: Scene, kind: &dyn CurveKind, grid: &Grid, ends: Line) -> bool {
    if let (Err(reason), []) = (kind.first_step(scene.selected().sweep), &curves(scene, kind, grid)[..]) {
        grid.explain_empty(pen, reason.0);
        return false;
    }
    grid.draw_reference(pen, ends);
    if let (&[start, .., end], font) = (&grid.line(&ends)[..], pen.frame.font)
        && !scene.layers.is_plain
    {
        let at = (start.0 + 0.6 * (end.0 - start.0) + 0.5 * font, start.1 + 0.6 * (end.1 - start.1));
        let is_rising = end.1 < start.1 - font && at.1 + 1.5 * font < grid.area.bottom;
        let at = (at.0, at.1 + if is_rising { 0.5 * font } else { -0.7 * font });
        pen.text("chance", at, TextFormat::left(pen.theme.muted).sized(0.9));
    }
    true
}

/// `summarise` gives a model's value in the legend.
pub fn draw_curves<'a>(
    pen: &mut Pen,
    scene: Scene<'a>,
    kind: &dyn CurveKind,
    grid: &Grid,
    legend: &Legend,
    summarise: impl Fn(&ModelAtThreshold<'a>) -> String,
) {
    let entry = |model| Entry::of(scene, &model, summarise(&model));
    let mut entries = Vec::from_iter(scene.visible().filter(|_| !scene.layers.hides_legend).map(entry));
    entries.sort_by_key(|entry| entry.style);
    legend.draw(pen, &entries);
    for (model, curve) in curves(scene, kind, grid) {
        let outline = curve.outline(model.sweep.last());
        let width = pen.weight(if model.index == scene.settings.selected { 2.5 } else { 2.0 });
        pen.path(&outline, pen.theme.model(model.style), width, Theme::dashes(model.style));
    }
}

pub fn describe(scene: Scene, kind: &dyn CurveKind, summarise: impl Fn(&ModelSummary) -> String) -> String {
    let models = scene.visible().map(|model| format!("{}: {}. ", model.name, summarise(model.summary)));
    let (c, params) = (scene.selected().confusion, &scene.settings.params);
    let [x, y] = kind
        .metrics()
        .map(|metric| format!("{} {}", scene.settings.terms.short(metric), metric.text(&c, params)));
    format!("{}The selected point has {x} and {y}.", String::from_iter(models))
}

/// Names the line of chance, and the threshold of each operating point that is in view.
pub fn caption(frame: Frame, scene: Scene, kind: &dyn CurveKind) -> Option<String> {
    let grid = kind.grid(frame, scene);
    let is_in_view = |model: &ModelAtThreshold| {
        scene.has_point(model.index)
            && Curve::new(kind, model.sweep, &grid).is_ok_and(|curve| curve.is_in_view(model.step))
    };
    let name = |style| if scene.is_lone() { "the threshold".into() } else { letter(style) };
    let point = |model: ModelAtThreshold| format!("{} at {}", name(model.style), model.threshold_text());
    let points = Vec::from_iter(scene.visible().filter(is_in_view).take(8).map(point));
    let has_bars = scene.layers.intervals
        && kind.metrics().into_iter().all(|rate| scene.interval(rate, &scene.selected()).is_some());
    let mut methods = kind.metrics().map(|rate| scene.interval_name(rate, &scene.selected())).to_vec();
    methods.dedup();
    let bars = format!(", with {} {} intervals", level(scene.settings.level), listed(methods));
    let bars = if has_bars { &bars } else { "" };
    let points = (!points.is_empty()).then(|| format!(" Points: {}{bars}.", listed(points)));
    Some(format!("Grey dashes: chance.{}", points.unwrap_or_default()))
}

/// Draws the interval for each of the point's two rates.
fn draw_error_bars(pen: &mut Pen, scene: Scene, model: &ModelAtThreshold, curve: &Curve) {
    let (kind, grid, at) = (curve.kind, curve.grid, curve.at(model.step));
    let (color, width, cap) = (pen.theme.model(model.style), pen.weight(1.3), 0.22 * pen.frame.font);
    let [Some(x), Some(y)] = kind.metrics().map(|rate| scene.interval(rate, model)) else { return };
    let [low, high] = [0, 1].map(|end| grid.at(kind.on_axes((x[end], y[end]))));
    pen.rule((low.0, at.1), (high.0, at.1), color, width);
    pen.rule((at.0, low.1), (at.0, high.1), color, width);
    for (x, y) in [low, high] {
        pen.rule((x, at.1 - cap), (x, at.1 + cap), color, width);
        pen.rule((at.0 - cap, y), (at.0 + cap, y), color, width);
    }
}

/// Keeps a letter away from the other points and letters, so that it is not taken for theirs.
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

pub fn draw_points(pen: &mut Pen, scene: Scene, kind: &dyn CurveKind) {
    let grid = &kind.grid(pen.frame, scene);
    let mut curves = curves(scene, kind, grid);
    // A model that cannot meet its goal keeps a handle on the screen, but has no point to report.
    curves.retain(|(model, curve)| {
        curve.is_in_view(model.step) && (!scene.layers.is_plain || scene.has_point(model.index))
    });
    let mut taken: Vec<Point> = curves.iter().map(|(model, curve)| curve.at(model.step)).collect();
    // A figure is drawn once, so it has the time to keep its letters off the curves too.
    for (model, curve) in curves.iter().filter(|_| scene.layers.is_plain) {
        for ends in curve.outline(model.sweep.last()).windows(2) {
            let (from, to) = (ends[0], ends[1]);
            let parts = ((to.0 - from.0).hypot(to.1 - from.1) / 3.0).ceil().clamp(1.0, 300.0);
            let shares = (0..parts as u32).map(|part| f64::from(part) / parts);
            taken.extend(
                shares.map(|share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))),
            );
        }
    }
    for (model, curve) in &curves {
        let (at, color, paper) = (curve.at(model.step), pen.theme.model(model.style), pen.theme.paper);
        let is_selected = model.index == scene.settings.selected;
        let letter = if scene.is_lone() { String::new() } else { letter(model.style) };
        let size = if is_selected { 0.75 } else { 0.62 };
        let radius = pen.frame.font * if scene.is_lone() && !scene.layers.intervals { 0.5 } else { size };
        if scene.layers.intervals {
            // A lettered disc would hide short error bars, so the letter stands beside a small one.
            draw_error_bars(pen, scene, model, curve);
            let radius = 0.45 * radius;
            pen.disc(at, radius + pen.weight(1.0), paper);
            pen.ring(at, radius, color, if is_selected { radius } else { pen.weight(1.5) });
            let beside = place_for_letter(at, &taken, grid.area, pen.frame.font);
            taken.push(beside);
            pen.text(&letter, beside, TextFormat::centred(color).bold());
            continue;
        }
        if is_selected {
            pen.rule((grid.area.left, at.1), at, color.mix(0.4), 1.0);
            pen.rule((at.0, grid.area.bottom), at, color.mix(0.4), 1.0);
        }
        pen.disc(at, radius + pen.weight(1.5), paper);
        pen.ring(at, radius, color, if is_selected { radius } else { pen.weight(1.5) });
        let how = TextFormat::centred(if is_selected { paper } else { color }).sized(0.85);
        pen.text(&letter, (at.0, at.1 + 0.05 * pen.frame.font), how.bold());
    }
}

pub fn hit(frame: Frame, scene: Scene, kind: &dyn CurveKind, at: Point, is_dragging: bool) -> Option<Hit> {
    let grid = kind.grid(frame, scene);
    let distance = |to: Point| (to.0 - at.0).hypot(to.1 - at.1);
    let mut curves = curves(scene, kind, &grid);
    curves.retain(|(model, _)| !is_dragging || model.index == scene.settings.selected);
    // A press on an operating point takes hold of it without moving it.
    let is_held = |(model, curve): &&ModelCurve| {
        curve.is_in_view(model.step) && distance(curve.at(model.step)) <= 1.5 * frame.font
    };
    if let Some((model, _)) = curves.iter().rev().find(is_held).filter(|_| !is_dragging) {
        return Some(Hit { model: model.index, step: model.step, is_held: true });
    }
    let hits = curves.iter().rev().flat_map(|(model, curve)| {
        let steps = curve.steps(model.sweep.last()).into_iter().filter(|&step| curve.is_in_view(step));
        steps.map(move |step| (distance(curve.at(step)), Hit { model: model.index, step, is_held: false }))
    });
    let (distance, hit) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (is_dragging || distance <= 2.0 * frame.font).then_some(hit)
}
