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
    let periods = Vec::from_iter(
        chart_parts::shown(scene, usize::MAX).into_iter().filter(|it| it.group.name.is_some()),
    );
    let names = RATES.map(|rate| scene.settings.terms.heading(rate));
    let legend = Legend::new(pen.frame, &names, "");
    let y = rate_axis(periods.iter().flat_map(|it| RATES.map(|rate| it.model.value(rate).unwrap_or(0.0))));
    let grid =
        Grid::wide(legend.above, Axis::linear(-0.5, periods.len().max(1) as f64 - 0.5), y, [4.4, 0.9, 1.0]);
    let ticks =
        periods.iter().enumerate().step_by(periods.len() / 13 + 1).map(|(at, it)| (at as f64, it.name()));
    let title = scene.conditions().groups.clone().unwrap_or_default();
    grid.draw_ticked(
        pen,
        (&title, &Vec::from_iter(ticks)),
        ("Rate", &y.labelled(grid.area.height() / 2.0, pen.frame.font, level)),
    );
    for (style, rate) in RATES.into_iter().enumerate() {
        let (color, places) =
            (pen.theme.model(style), || periods.iter().enumerate().map(|(at, it)| (at as f64, it.model)));
        let band = Vec::from_iter(
            places().filter_map(|(x, it)| scene.interval(rate, &it).map(|[low, high]| [x, low, high])),
        );
        if band.len() > 1 {
            pen.polygon(&grid.ribbon(band.into_iter()), color.mix(0.11));
        }
        let line = Vec::from_iter(places().filter_map(|(x, it)| Some(grid.at((x, it.value(rate).ok()?)))));
        pen.path(&line, color, pen.weight(2.0), Theme::dashes(style));
        line.iter().filter(|_| line.len() <= 40).for_each(|&point| pen.disc(point, pen.weight(2.8), color));
    }
    legend.draw(
        pen,
        &Vec::from_iter(names.into_iter().enumerate().map(|(style, name)| Entry {
            style,
            name,
            value: String::new(),
        })),
    );
}
