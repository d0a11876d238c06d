use super::kit::roc_layers;
use super::prelude::*;
use crate::analyses::analysis::{Analysis, Scope};
use crate::analyses::partial_auc::PartialAuc;
use crate::model::context::ModelAtThreshold;
use crate::stats::roc::tpr_at;
use crate::views::auc::interval_text;

pub const DEFINITION: Definition = Definition {
    switch_label: Some("ROC"),
    overlay: |pen, scene| curve_chart::draw_points(pen, scene, &Roc),
    hit: |frame, scene, at, is_dragging| curve_chart::hit(frame, scene, &Roc, at, is_dragging),
    zoom_grid: Some(|frame, scene| Roc.grid(frame, scene)),
    describe: |scene| {
        curve_chart::describe(scene, &Roc, |model| match scene.layers.intervals {
            true => format!("AUC {}, {}", model.auc.text, interval_text(model, scene.settings.level)),
            false => format!("AUC {}", model.auc.text),
        })
    },
    caption: |frame, scene| {
        let partial = PartialAuc::questions(scene.context, Scope::Screen).pop();
        let partial = partial.and_then(|it| it.view(&it.areas(scene.evaluation), scene.context).sentence);
        [vec![partial, curve_chart::caption(frame, scene, &Roc)], roc_layers::caption(scene)].concat()
    },
    figures: one_for_two_classes,
    ..Definition::square("ROC curve", draw)
};

struct Roc;

impl CurveKind for Roc {
    fn grid(&self, frame: Frame, scene: Scene) -> Grid {
        let (x, from, is_zoomed) = (scene.fpr_axis(), scene.settings.zoom[0], scene.settings.is_zoomed());
        let lowest = |sweep| if from == 0.0 { 0.0 } else { tpr_at(sweep, from * (1.0 - 1e-9)) };
        let models = scene.visible().filter(|model| model.sweep.both_classes().is_ok());
        let heights = models.flat_map(|model| [lowest(model.sweep), tpr_at(model.sweep, x.high)]);
        let y = if is_zoomed { Axis::around(heights) } else { Axis::UNIT };
        // Only the whole curve has two equal axes, and so a reason to be square.
        let is_square = !is_zoomed && !x.log;
        roc_layers::above_strip(frame, scene, |frame| {
            if is_square { Grid::square(frame, x, y) } else { Grid::wide(frame, x, y, [3.7, 0.9, 1.2]) }
        })
    }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, confidence) = (Roc.grid(pen.frame, scene), scene.settings.level);
    curve_chart::draw_roc_axes(pen, scene, &grid);
    if !curve_chart::draw_chance(pen, scene, &Roc, &grid, [(0.0, 0.0), (1.0, 1.0)]) {
        return;
    }
    roc_layers::draw_beneath(pen, scene, &grid);
    let interval = |model: &ModelAtThreshold| {
        model.summary.auc_interval(confidence).ok().filter(|_| scene.layers.intervals)
    };
    let has_intervals = scene.visible().any(|model| interval(&model).is_some());
    let heading = if has_intervals { format!("AUC ({} DeLong)", level(confidence)) } else { "AUC".into() };
    curve_chart::draw_curves(pen, scene, &Roc, &grid, &heading, |model| {
        let note = interval(model).map(|[low, high]| format!("({}–{})", decimal(low), decimal(high)));
        (model.summary.auc.clone(), note)
    });
    roc_layers::draw_above(pen, scene, &grid);
}
