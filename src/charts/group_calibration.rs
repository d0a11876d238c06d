//! This calibration plot has a line for each group, through its quintiles of predicted probability.

use super::kit::by_group::{self, MOST_CURVES};
use super::prelude::*;

pub const DEFINITION: Definition = Definition {
    caption: |_, scene| {
        by_group::caption(
            scene,
            MOST_CURVES,
            "Dots: quintiles. O:E: observed over expected positives.".into(),
        )
    },
    figures: |scene| {
        one_if(
            !scene.settings.omits_calibration
                && by_group::shown(scene, MOST_CURVES).iter().any(|it| it.group.calibration.is_some()),
        )
    },
    ..Definition::square("Calibration by group", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let shown = by_group::shown(scene, MOST_CURVES);
    let calibrations = || {
        shown.iter().enumerate().filter_map(|(style, it)| Some((style, it, it.group.calibration.as_ref()?)))
    };
    let axis = by_group::rate_axis(calibrations().flat_map(|it| &it.2.1).map(|&(x, y)| x.max(y)));
    let (legend, mut entries) = (by_group::legend(pen.frame, &shown, "O:E 0.000"), Vec::new());
    let grid = Grid::square(legend.above, axis, axis);
    grid.draw(
        pen,
        "Predicted probability",
        &format!("Observed share {}", scene.evaluation.summary.positive_noun),
    );
    pen.path(
        &grid.line(&[(0.0, 0.0), (1.0, 1.0)]),
        pen.theme.muted.mix(0.6),
        pen.weight(1.0),
        Some((4.0, 4.0)),
    );
    for (style, group, (ratio, points)) in calibrations() {
        let (color, line) =
            (pen.theme.model(style), Vec::from_iter(points.iter().map(|&point| grid.at(point))));
        pen.path(&line, color, pen.weight(1.8), Theme::dashes(style));
        line.into_iter().for_each(|point| pen.disc(point, pen.weight(2.8), color));
        entries.push(Entry { style, name: group.name(), value: format!("O:E {}", decimal(*ratio)) });
    }
    legend.draw(pen, &entries);
}
