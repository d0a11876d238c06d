use super::kit::curve::Curve;
use super::kit::prelude::*;
use super::roc_layers;
use crate::analyses::partial_auc;
use crate::stats::roc::tpr_at;
use crate::views::auc::interval_text;

pub const CHART: Definition = Definition {
    switch_label: Some("ROC"),
    overlay: |pen, scene| curve_chart::draw_points(pen, scene, &Roc),
    hit: |frame, scene, at, is_dragging| curve_chart::hit(frame, scene, &Roc, at, is_dragging),
    grid: Some(|frame, scene| Roc.grid(frame, scene)),
    describe: |scene| {
        curve_chart::describe(scene, &Roc, |model| match scene.layers.intervals {
            true => format!("AUC {}, {}", model.auc.text, interval_text(model, scene.settings.level)),
            false => format!("AUC {}", model.auc.text),
        })
    },
    caption: |frame, scene| {
        let partial = partial_auc::sentence(scene.context);
        let intervals = format!("Brackets: {} confidence intervals.", level(scene.settings.level));
        let has_any = scene.visible().any(|model| interval(scene, &model).is_some());
        let own = vec![partial, has_any.then_some(intervals), curve_chart::caption(frame, scene, &Roc)];
        [own, roc_layers::caption(scene)].concat()
    },
    figures: one_for_two_classes,
    ..Definition::square("ROC curve", draw)
};

pub struct Roc;

impl CurveKind for Roc {
    fn grid(&self, frame: Frame, scene: Scene) -> Grid {
        let (x, from, is_zoomed) = (scene.fpr_axis(), scene.settings.zoom[0], scene.settings.is_zoomed());
        let lowest = |sweep| if from == 0.0 { 0.0 } else { tpr_at(sweep, from * (1.0 - 1e-9)) };
        let models = scene.visible().filter(|model| model.sweep.both_classes().is_ok());
        let heights = models.flat_map(|model| [lowest(model.sweep), tpr_at(model.sweep, x.high)]);
        let y = match (x.log && scene.layers.compares, is_zoomed) {
            (true, _) => log_tpr_axis(scene, x.low),
            (false, true) => Axis::around(heights),
            (false, false) => Axis::UNIT,
        };
        // Only the whole curve has two equal axes, and so a reason to be square.
        // In Compare, the plot lines up with the slider below it.
        let is_square = !is_zoomed && !x.log && (!scene.layers.compares || scene.layers.is_plain);
        let above_legend = curve_chart::legend(frame, scene, scene.layers.intervals).above;
        roc_layers::above_strip(above_legend, scene, |frame| {
            if is_square { Grid::square(frame, x, y) } else { Grid::wide(frame, x, y, [3.7, 0.9, 1.2]) }
        })
    }
}

/// The axis starts at the power of ten below the lowest curve.
fn log_tpr_axis(scene: Scene, fpr: f64) -> Axis {
    let curves = scene.visible().filter(|model| model.sweep.both_classes().is_ok());
    let lowest =
        curves.map(|model| tpr_at(model.sweep, fpr).max(model.sweep.totals().0.recip())).fold(0.5, f64::min);
    Axis { low: 10f64.powf(lowest.log10().floor()), high: 1.0, log: true }
}

fn interval(scene: Scene, model: &ModelAtThreshold) -> Option<[String; 2]> {
    let ends =
        model.summary.leading_interval(scene.settings.level).ok().filter(|_| scene.layers.intervals)?;
    Some(ends.0.map(decimal))
}

/// Shades the area under a lone curve, and names it where the lower right corner is free.
fn draw_area(pen: &mut Pen, scene: Scene, grid: &Grid) {
    let (model, area, font) = (scene.selected(), grid.area, pen.frame.font);
    let Ok(curve) = Curve::new(&Roc, model.sweep, grid) else { return };
    let (mut outline, color) = (curve.outline(model.sweep.last()), pen.theme.model(model.style));
    outline.extend([(area.right, area.bottom), (area.left, area.bottom)]);
    pen.polygon(&outline, color.mix(0.09));
    let (name, is_whole) = ("Area under the curve (AUC)", !scene.settings.is_zoomed() && !scene.settings.log);
    let is_high = tpr_at(model.sweep, 0.2) > 0.15;
    if is_whole && is_high && 0.9 * pen.frame.text_width(name) < 0.85 * area.width() {
        let corner = (area.right - 0.5 * font, area.bottom - 0.9 * font);
        pen.text(name, corner, TextFormat::right(color).sized(0.9));
    }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, legend) =
        (Roc.grid(pen.frame, scene), curve_chart::legend(pen.frame, scene, scene.layers.intervals));
    curve_chart::draw_roc_axes(pen, scene, &grid);
    let Some(mut labels) = curve_chart::draw_chance(pen, scene, &Roc, &grid, DIAGONAL) else { return };
    if scene.layers.teaches && scene.is_lone() && !roc_layers::has_shading(scene) {
        draw_area(pen, scene, &grid);
    }
    if scene.layers.compares && !scene.layers.is_plain && !scene.is_lone() {
        // The page writes there where each model is better.
        let (area, font) = (grid.area, pen.frame.font);
        labels.reserve(Area {
            left: area.right - 0.52 * pen.frame.width,
            top: area.bottom - 6.0 * font,
            ..area
        });
    }
    roc_layers::draw_beneath(pen, scene, &grid, &mut labels);
    curve_chart::draw_curves(pen, scene, &Roc, &grid, &legend, labels, |model| {
        let note = interval(scene, model).map(|[low, high]| format!(" ({low}–{high})"));
        format!("AUC {}{}", model.summary.auc.text_or("none"), note.unwrap_or_default())
    });
    roc_layers::draw_above(pen, scene, &grid);
}
