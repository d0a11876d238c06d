//! This chart follows the rates over time, where the groups are periods.

use super::chart_parts::{self, rate_axis};
use super::rates::RATES;
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    overlay: draw,
    caption: |_, scene| chart_parts::caption(scene, usize::MAX, chart_parts::key_of_rates(scene, "Shading")),
    figures: |scene| {
        one_if(chart_parts::groups(scene).is_some() && scene.breakdown(scene.settings.selected).is_over_time)
    },
    ..Definition::wide("Rates over time", |_, _| {})
};

fn draw(pen: &mut Pen, scene: Scene) {
    let mut periods = chart_parts::shown(scene, usize::MAX);
    periods.retain(|period| period.group.name.is_some());
    let names = RATES.map(|rate| scene.settings.terms.heading(rate));

    let y = rate_axis(
        periods.iter().flat_map(|period| RATES.map(|rate| period.model.value(rate).unwrap_or(0.0))),
    );
    let x = Axis::linear(-0.5, periods.len().max(1) as f64 - 0.5);
    let grid = Grid::wide(pen.frame, x, y, [4.4, 0.9, 1.0]);
    let places = || periods.iter().enumerate().map(|(at, period)| (at as f64, period));
    let x_ticks =
        Vec::from_iter(places().step_by(periods.len() / 13 + 1).map(|(x, period)| (x, period.name())));
    let y_ticks = y.labelled(grid.area.height() / 2.0, pen.frame.font, level);
    let title = scene.conditions().groups.clone().unwrap_or_default();
    grid.draw_ticked(pen, (&title, &x_ticks), ("Rate", &y_ticks));
    let mut labels = Labels::new(pen, grid.area);
    for (style, (rate, name)) in RATES.into_iter().zip(names).enumerate() {
        let (color, mut band, mut line) = (pen.theme.model(style), Vec::new(), Vec::new());
        for (x, period) in places() {
            band.extend(scene.interval(rate, &period.model).map(|[low, high]| [x, low, high]));
            line.extend(period.model.value(rate).map(|value| grid.at((x, value))));
        }
        if band.len() > 1 {
            pen.polygon(&grid.ribbon(band.into_iter()), color.mix(0.11));
        }
        pen.path(&line, color, pen.weight(2.0), Theme::dashes(style));
        line.iter().filter(|_| line.len() <= 40).for_each(|&point| pen.disc(point, pen.weight(2.8), color));
        labels.name(&line, &name, color, RATES.len());
    }
    labels.draw(pen);
}
