//! This chart shows each group's ROC curve, with the point that the shared threshold gives it.

use super::chart_parts::{self, MOST_CURVES};
use crate::charts::kit::prelude::*;
use crate::stats::roc;

pub const CHART: Definition = Definition {
    overlay: |pen, scene| {
        let (grid, shown) = (grid(pen.frame, scene), chart_parts::shown(scene, MOST_CURVES));
        for (style, it) in shown.iter().enumerate().filter(|it| it.1.group.auc.is_ok()) {
            let at = grid.at(roc::point(it.model.sweep, it.model.step));
            pen.disc(at, 0.48 * pen.frame.font, pen.theme.paper);
            pen.disc(at, 0.36 * pen.frame.font, pen.theme.model(style));
        }
    },
    caption: |_, scene| chart_parts::caption(scene, MOST_CURVES, "Dots: the shared threshold.".into()),
    figures: |scene| one_if(chart_parts::groups(scene).is_some()),
    ..Definition::square("ROC curves by group", draw)
};

fn legend(frame: Frame, scene: Scene) -> Legend {
    chart_parts::legend(frame, &chart_parts::shown(scene, MOST_CURVES), "AUC 0.000")
}

fn grid(frame: Frame, scene: Scene) -> Grid {
    Grid::square(legend(frame, scene).above, Axis::UNIT, Axis::UNIT)
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (grid, mut entries) = (grid(pen.frame, scene), Vec::new());
    curve_chart::draw_roc_axes(pen, scene, &grid);
    pen.path(
        &grid.line(&[(0.0, 0.0), (1.0, 1.0)]),
        pen.theme.muted.mix(0.6),
        pen.weight(1.0),
        Some((4.0, 4.0)),
    );
    for (style, it) in chart_parts::shown(scene, MOST_CURVES).iter().enumerate() {
        pen.path(
            &grid.line(&roc::outline(it.model.sweep, 0.002)),
            pen.theme.model(style),
            pen.weight(1.8),
            Theme::dashes(style),
        );
        entries.push(Entry {
            style,
            name: it.name(),
            value: format!("AUC {}", it.group.auc.map_or("none".into(), decimal)),
        });
    }
    legend(pen.frame, scene).draw(pen, &entries);
}
