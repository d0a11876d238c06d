//! One figure holds the four things that Van Calster et al. (2025) ask of a risk model.

use super::kit::prelude::*;
use super::{roc, scores};
use crate::analyses::calibration::plot;
use crate::analyses::net_benefit::decision_curve;
use crate::model::context::Context;
use crate::model::settings::Settings;

const PANELS: [(&str, &Definition); 4] = [
    ("a. Discrimination", &roc::CHART),
    ("b. Calibration", &plot::CHART),
    ("c. Decision curve", &decision_curve::CHART),
    ("d. Probabilities by outcome", &scores::CHART),
];

pub const CHART: Definition = Definition {
    caption: |frame, scene| PANELS.iter().flat_map(|(_, chart)| (chart.caption)(frame, scene)).collect(),
    figures: plot::CHART.figures,
    scale: 1.7,
    has_axes: false,
    ..Definition::square("Four essentials of a risk model", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let (whole, origin, heading) = (pen.frame, pen.origin, (1.6 * pen.frame.font).round());
    let (width, height) = ((whole.width / 2.0).floor(), (whole.height / 2.0).floor());
    let selected = scene.probability_lead().map_or(scene.settings.selected, |model| model.index);
    let settings = &Settings { selected, ..scene.settings.clone() };
    let scene = Scene { context: Context { settings, ..scene.context }, ..scene };
    for (at, (title, chart)) in PANELS.into_iter().enumerate() {
        pen.origin = (origin.0 + (at % 2) as f64 * width, origin.1 + (at / 2) as f64 * height + heading);
        pen.frame = Frame { width, height: height - heading - whole.font, ..whole };
        pen.text(title, (whole.font, -heading / 2.0), TextFormat::left(pen.theme.ink).bold());
        (chart.base)(pen, scene);
        (chart.overlay)(pen, scene);
    }
    (pen.frame, pen.origin) = (whole, origin);
}
