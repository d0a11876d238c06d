//! These charts show only the baseline and one challenger, and shade the gap between their curves.

use super::kit::curve::Curve;
use super::kit::prelude::*;
use super::kit::scene::ChartLayers;
use super::{pr, roc};
use crate::analyses::comparison::marks::current_band;
use crate::analyses::comparison::pairs::{baseline_and_challenger, named_baseline};
use crate::analyses::verdict::style_of;
use crate::model::context::Context;
use crate::model::settings::ThresholdLink;
use crate::stats::regions::Region;

macro_rules! of_pair {
    ($title:literal, $chart:path, $kind:expr) => {
        Definition {
            overlay: |pen, scene| {
                with_pair(scene, |pair| {
                    ($chart.overlay)(pen, pair);
                    draw_held(pen, pair, &$kind(pair));
                })
            },
            hit: |frame, scene, at, is_dragging| {
                with_pair(scene, |pair| ($chart.hit)(frame, pair, at, is_dragging))
            },
            grid: Some(|frame, scene| with_pair(scene, |pair| $kind(pair).grid(frame, pair))),
            ..Definition::square($title, |pen, scene| {
                let regions = current_band(scene).map_or(Vec::new(), |(_, band)| band.regions);
                with_pair(scene, |pair| {
                    shade(pen, pair, &$kind(pair), &regions);
                    ($chart.base)(pen, pair);
                })
            })
        }
    };
}

pub const ROC: Definition = Definition {
    caption: |frame, scene| {
        let shading = match current_band(scene) {
            Some(_) => "dark where a simultaneous bootstrap band confirms the lead, and pale elsewhere",
            None => "not tested at any one FPR",
        };
        let own = Some(format!("Shading: the gap in the leader's colour, {shading}."));
        [vec![own], with_pair(scene, |pair| (roc::CHART.caption)(frame, pair))].concat()
    },
    figures: |scene| one_if(scene.evaluation.summary.has_positive && named_baseline(scene.context).is_some()),
    ..of_pair!("Where on the curve?", roc::CHART, |_| roc::Roc)
};

pub const PR: Definition = of_pair!("Where on the precision-recall curve?", pr::CHART, pr::Pr::of);

fn with_pair<T>(scene: Scene, work: impl FnOnce(Scene) -> T) -> T {
    let mut settings = scene.settings.clone();
    if let Some(pair) = baseline_and_challenger(scene.context) {
        for (model, own) in settings.models.iter_mut().enumerate() {
            own.style = pair.contains(&model).then(|| style_of(scene.context, model));
        }
        settings.selected = if pair.contains(&settings.selected) { settings.selected } else { pair[1] };
    }
    let layers = ChartLayers { hides_strip: true, compares: true, ..scene.layers };
    work(Scene { context: Context { settings: &settings, ..scene.context }, layers, ..scene })
}

/// Returns the height of a line whose points run from left to right.
fn height_at(line: &[Point], x: f64) -> Option<f64> {
    let after = line.partition_point(|point| point.0 <= x);
    let (from, to) = (line.get(after.checked_sub(1)?)?, line.get(after)?);
    Some(from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0))
}

/// The gap is dark only within the regions of FPR in which the band confirms that model's lead.
fn shade(pen: &mut Pen, scene: Scene, kind: &dyn CurveKind, regions: &[Region]) {
    let (grid, models) = (kind.grid(pen.frame, scene), Vec::from_iter(scene.visible()));
    let outline = |model: &ModelAtThreshold| {
        Some(Curve::new(kind, model.sweep, &grid).ok()?.outline(model.sweep.last()))
    };
    let [Some(first), Some(second)] = [0, 1].map(|at| outline(models.get(at)?)) else { return };
    // Each point of the band stands for the FPRs that are nearest to it.
    let half = grid.area.width() / 200.0;
    let column = |x: f64| {
        let heights = [&first, &second].map(|line| height_at(line, x).unwrap_or(grid.area.bottom));
        let leader = &models[usize::from(heights[1] < heights[0])];
        let is_within = |region: &Region| {
            (grid.at((region.from, 0.0)).0 - half..=grid.at((region.to, 0.0)).0 + half).contains(&x)
        };
        let is_confirmed = kind.metrics()[0] == Metric::Fpr
            && regions.iter().any(|region| region.leader == Some(leader.index) && is_within(region));
        ((leader.style, is_confirmed), x, heights)
    };
    let columns = Vec::from_iter(
        (0..2 * grid.area.width() as usize).map(|at| column(grid.area.left + at as f64 / 2.0)),
    );
    let mut start = 0;
    for run in columns.chunk_by(|a, b| a.0 == b.0) {
        // A run reaches to the first column of the next one, so that no seam shows.
        let reach = &columns[start..columns.len().min(start + run.len() + 1)];
        let edge = |side: usize| reach.iter().map(move |&(_, x, heights)| (x, heights[side]));
        let (style, is_confirmed) = run[0].0;
        let color = pen.theme.model(style).mix(if is_confirmed { 0.34 } else { 0.1 });
        pen.polygon(&Vec::from_iter(edge(0).chain(edge(1).rev())), color);
        start += run.len();
    }
}

/// Draws a line at the rate that holds both models, and gives each one's other rate beside it.
fn draw_held(pen: &mut Pen, scene: Scene, kind: &dyn CurveKind) {
    let held = match scene.settings.link {
        Some(ThresholdLink::Fpr) => Metric::Fpr,
        Some(ThresholdLink::Tpr) => Metric::Tpr,
        _ => return,
    };
    let (grid, font) = (kind.grid(pen.frame, scene), pen.frame.font);
    let Some(axis) = kind.metrics().iter().position(|&metric| metric == held) else { return };
    let place = |model: &ModelAtThreshold| {
        Some(
            Curve::new(kind, model.sweep, &grid)
                .ok()
                .filter(|curve| curve.is_in_view(model.step))?
                .at(model.step),
        )
    };
    let mut points = Vec::from_iter(scene.visible().filter_map(|model| Some((place(&model)?, model))));
    // The upper left point is labelled to its upper left, and the other to its lower right.
    points.sort_by(|a, b| (a.0.0 + a.0.1).total_cmp(&(b.0.0 + b.0.1)));
    let (Some((x, y)), area) = (place(&scene.selected()), grid.area) else { return };
    let [from, to] =
        if axis == 0 { [(x, area.top), (x, area.bottom)] } else { [(area.left, y), (area.right, y)] };
    pen.rule(from, to, pen.theme.ink.mix(0.55), pen.weight(1.2));
    for (&((x, y), model), side) in points.iter().zip([-1.0, 1.0]) {
        let text = model.text(kind.metrics()[1 - axis]);
        let width = pen.frame.text_width(&text);
        let x = (x + side * (0.5 * width + 0.5 * font))
            .min(area.right - width / 2.0)
            .max(area.left + width / 2.0);
        let y = (y + side * 1.05 * font).min(area.bottom - 0.6 * font).max(0.6 * font);
        pen.rectangle(Area::around((x, y), width, 1.15 * font), pen.theme.paper.mix(0.94));
        pen.text(&text, (x, y), TextFormat::centred(pen.theme.model(model.style)).bold());
    }
}
