//! These functions draw any kind of curve for all visible models, with their names and their operating points.

use plotters::style::Color;

use super::curve::{Curve, CurveKind};
use super::definition::Hit;
use super::grid::{Axis, Grid, Line};
use super::labels::Labels;
use super::legend::{Entry, Legend};
use super::pen::{Frame, Pen, Point};
use super::scene::Scene;
use super::theme::Theme;
use crate::metrics::Metric;
use crate::model::context::ModelAtThreshold;
use crate::model::evaluation::ModelSummary;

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

/// Returns the line of the selected model's threshold on an axis of probabilities.
pub fn threshold_line(scene: Scene, grid: &Grid) -> Option<[Point; 2]> {
    let model = scene.with_probabilities().find(|model| model.index == scene.settings.selected)?;
    let threshold = model.threshold_value().filter(|&x| grid.x.holds(x))?;
    Some([grid.y.high, grid.y.low].map(|y| grid.at((threshold, y))))
}

pub fn draw_threshold(pen: &mut Pen, scene: Scene, grid: &Grid) {
    if let Some([top, bottom]) = threshold_line(scene, grid) {
        pen.rule(top, bottom, pen.theme.ink.mix(0.5), pen.weight(1.2));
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
    let sample = if has_intervals { "AUC 0.000 (0.000–0.000)" } else { "EER 00.0%" };
    Legend::of_models(frame, scene, scene.visible(), sample)
}

/// Draws the line of a random classifier, or else says why no model has a curve and returns `None`.
pub fn draw_chance(
    pen: &mut Pen,
    scene: Scene,
    kind: &dyn CurveKind,
    grid: &Grid,
    ends: Line,
) -> Option<Labels> {
    if let (Err(reason), []) = (kind.first_step(scene.selected().sweep), &curves(scene, kind, grid)[..]) {
        grid.explain_empty(pen, reason.0);
        return None;
    }
    Some(grid.draw_reference(pen, ends, scene.layers.teaches.then_some("chance")))
}

/// `summarise` gives a model's value in the legend.
pub fn draw_curves<'a>(
    pen: &mut Pen,
    scene: Scene<'a>,
    kind: &dyn CurveKind,
    grid: &Grid,
    legend: &Legend,
    mut labels: Labels,
    summarise: impl Fn(&ModelAtThreshold<'a>) -> String,
) {
    let entry = |model| Entry::of(scene, &model, summarise(&model));
    let mut entries = Vec::from_iter(scene.visible().filter(|_| !scene.layers.hides_legend).map(entry));
    entries.sort_by_key(|entry| entry.style);
    legend.draw(pen, &entries);
    let curves = curves(scene, kind, grid);
    for (model, curve) in &curves {
        let (outline, color) = (curve.outline(model.sweep.last()), pen.theme.model(model.style));
        let width = pen.weight(if model.index == scene.settings.selected { 2.5 } else { 2.0 });
        pen.path(&outline, color, width, Theme::dashes(model.style));
        match scene.is_lone() {
            true => labels.avoid(&outline),
            false => labels.name(&outline, &scene.legend_name(model.index), color, curves.len()),
        }
        // The labels avoid the arms where they are now, and then stay in place while the slider moves.
        if curve.is_in_view(model.step) {
            arms(scene, model, curve).iter().flatten().for_each(|arm| labels.avoid(arm));
        }
    }
    labels.draw(pen);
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
    let name = |model| if scene.is_lone() { "the threshold".into() } else { scene.legend_name(model) };
    let point = |model: ModelAtThreshold| format!("{} at {}", name(model.index), model.threshold_text());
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

/// Returns the two lines through an operating point: its error bars, or else the selected one's guides to the axes.
fn arms(scene: Scene, model: &ModelAtThreshold, curve: &Curve) -> Option<[[Point; 2]; 2]> {
    let (kind, grid, at) = (curve.kind, curve.grid, curve.at(model.step));
    let [low, high] = if scene.layers.intervals {
        let [x, y] = kind.metrics().map(|rate| scene.interval(rate, model));
        let (x, y) = x.zip(y)?;
        [0, 1].map(|end| grid.at(kind.on_axes((x[end], y[end]))))
    } else {
        (model.index == scene.settings.selected).then_some([(grid.area.left, grid.area.bottom), at])?
    };
    Some([[(low.0, at.1), (high.0, at.1)], [(at.0, low.1), (at.0, high.1)]])
}

pub fn draw_points(pen: &mut Pen, scene: Scene, kind: &dyn CurveKind) {
    let (grid, has_bars) = (&kind.grid(pen.frame, scene), scene.layers.intervals);
    let mut curves = curves(scene, kind, grid);
    // A model that cannot meet its goal keeps a handle on the screen, but has no point to report.
    curves.retain(|(model, curve)| {
        curve.is_in_view(model.step) && (!scene.layers.is_plain || scene.has_point(model.index))
    });
    for (model, curve) in &curves {
        let (at, color, cap) = (curve.at(model.step), pen.theme.model(model.style), 0.22 * pen.frame.font);
        let (ink, width) = if has_bars { (color, pen.weight(1.3)) } else { (color.mix(0.35), 1.0) };
        for (arm, (across, down)) in
            arms(scene, model, curve).into_iter().flatten().zip([(0.0, cap), (cap, 0.0)])
        {
            pen.rule(arm[0], arm[1], ink, width);
            for (x, y) in arm.into_iter().filter(|_| has_bars) {
                pen.rule((x - across, y - down), (x + across, y + down), ink, width);
            }
        }
        // A large disc would hide short error bars.
        let is_selected = model.index == scene.settings.selected;
        let radius = pen.frame.font * if is_selected && !has_bars { 0.5 } else { 0.36 };
        pen.disc(at, radius + pen.weight(1.5), pen.theme.paper);
        pen.ring(at, radius, color, if is_selected { radius } else { pen.weight(1.8) });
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
