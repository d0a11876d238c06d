//! This calibration plot has a line for each group, through its quintiles of predicted probability.

use super::fit::{decile_bins, pooled};
use crate::analyses::groups::chart_parts::{self, MOST_CURVES};
use crate::charts::kit::prelude::*;
use crate::stats::probabilities::observations;
use crate::stats::probabilities::{check_probabilities, oe_ratio};

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let key = "Dots: quintiles. O:E: observed over expected positives.";
        chart_parts::caption(scene, MOST_CURVES, key.into())
    },
    figures: |scene| {
        let are_probabilities =
            scene.settings.are_probabilities && check_probabilities(scene.selected().sweep).is_ok();
        one_if(are_probabilities && chart_parts::groups(scene).is_some())
    },
    ..Definition::square("Calibration by group", draw)
};

/// Returns each quintile's mean probability and its share of positives.
fn quintiles(model: &ModelAtThreshold) -> Vec<(f64, f64)> {
    let deciles = decile_bins(&observations(model.sweep), model.confusion.total(), model.summary.has_weights);
    let pooled = deciles.chunks(2).map(pooled);
    pooled.map(|quintile| (quintile.x, quintile.observed())).collect()
}

fn draw(pen: &mut Pen, scene: Scene) {
    let shown = chart_parts::shown(scene, MOST_CURVES);
    let lines = Vec::from_iter(shown.iter().enumerate().filter_map(|(style, group)| {
        let ratio =
            check_probabilities(scene.selected().sweep).and_then(|()| oe_ratio(group.model.sweep)).ok()?;
        Some((style, group, ratio, quintiles(&group.model)))
    }));
    let axis = chart_parts::rate_axis(lines.iter().flat_map(|(.., points)| points).map(|&(x, y)| x.max(y)));
    let (legend, mut entries) = (chart_parts::legend(pen.frame, &shown, "O:E 0.000"), Vec::new());
    let grid = Grid::square(legend.above, axis, axis);
    let mut labels = super::plot::draw_axes(pen, scene, &grid);
    for (style, group, ratio, points) in lines {
        let (color, line) =
            (pen.theme.model(style), Vec::from_iter(points.iter().map(|&point| grid.at(point))));
        pen.path(&line, color, pen.weight(1.8), Theme::dashes(style));
        labels.name(&line, &group.name(), color, shown.len());
        line.into_iter().for_each(|point| pen.disc(point, pen.weight(2.8), color));
        entries.push(Entry { style, name: group.name(), value: format!("O:E {}", decimal(ratio)) });
    }
    labels.draw(pen);
    legend.draw(pen, &entries);
}
