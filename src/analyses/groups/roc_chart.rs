//! This chart shows each group's ROC curve, with the point that the shared threshold gives it.

use super::chart_parts::{self, MOST_CURVES};
use crate::charts::kit::labels::MOST_LABELLED;
use crate::charts::kit::prelude::*;
use crate::stats::roc;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| {
        let (grid, shown) = (grid(pen.frame, scene), chart_parts::shown(scene, MOST_CURVES));
        for (style, group) in shown.iter().enumerate().filter(|entry| entry.1.group.auc.value.is_ok()) {
            let at = grid.at(roc::point(group.model.sweep, group.model.step));
            pen.disc(at, 0.48 * pen.frame.font, pen.theme.paper);
            pen.disc(at, 0.36 * pen.frame.font, pen.theme.model(style));
        }
    },
    caption: |_, scene| chart_parts::caption(scene, MOST_CURVES, "Dots: the shared threshold.".into()),
    figures: |scene| one_if(chart_parts::groups(scene).is_some()),
    ..Definition::square("ROC curves by group", draw)
};

fn legend(frame: Frame, scene: Scene) -> Legend {
    let shown = chart_parts::shown(scene, MOST_CURVES);
    let is_needed = !scene.layers.hides_legend || shown.len() > MOST_LABELLED;
    chart_parts::legend(frame, if is_needed { &shown } else { &[] }, "AUC 0.000")
}

fn grid(frame: Frame, scene: Scene) -> Grid {
    Grid::square(legend(frame, scene).above, Axis::UNIT, Axis::UNIT)
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, mut entries) = (grid(pen.frame, scene), Vec::new());
    curve_chart::draw_roc_axes(pen, scene, &grid);
    let (mut labels, shown) =
        (grid.draw_reference(pen, DIAGONAL, None), chart_parts::shown(scene, MOST_CURVES));
    for (style, group) in shown.iter().enumerate() {
        let line = grid.line(&roc::outline(group.model.sweep, 0.002));
        pen.path(&line, pen.theme.model(style), pen.weight(1.8), Theme::dashes(style));
        labels.name(&line, &group.name(), pen.theme.model(style), shown.len());
        let value = format!("AUC {}", group.group.auc.value.map_or("none".into(), decimal));
        entries.push(Entry { style, name: group.name(), value });
    }
    labels.draw(pen);
    legend(pen.frame, scene).draw(pen, &entries);
}
