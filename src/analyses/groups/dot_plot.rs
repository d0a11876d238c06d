//! This dot plot shows four rates of each group with their intervals, beside the overall rate.

use super::chart_parts::{self, rate_axis};
use super::rates::RATES;
use crate::charts::kit::prelude::*;

const MOST_ROWS: usize = 20;

pub const CHART: Definition = Definition {
    overlay: draw,
    caption: |_, scene| {
        let key = format!("Dashed: overall. Hollow: few cases. {}", chart_parts::key_of_rates(scene, "Bars"));
        chart_parts::caption(scene, MOST_ROWS, key)
    },
    figures: |scene| one_if(chart_parts::groups(scene).is_some()),
    ..Definition::wide("Rates by group", |_, _| {})
};

fn draw(pen: &mut Pen, scene: Scene) {
    let (shown, whole, frame, font, theme) =
        (chart_parts::shown(scene, MOST_ROWS), scene.selected(), pen.frame, pen.frame.font, pen.theme);
    let margin = frame.widest(shown.iter().map(|group| group.name())).min(0.26 * frame.width) + 0.4 * font;
    // The four plots stand in two rows if the frame is narrow, or if it is tall enough for that.
    let is_tall = frame.height / 2.0 > (3.9 + 1.5 * shown.len() as f64) * font;
    let columns = if is_tall || frame.width - margin < 30.0 * font { 2 } else { 4 };
    let (width, height) =
        ((frame.width - margin) / columns as f64, frame.height / (RATES.len() / columns) as f64);
    let has_values = width > 14.0 * font;
    for (at, rate) in RATES.into_iter().enumerate() {
        let (left, top) = (margin + (at % columns) as f64 * width, (at / columns) as f64 * height);
        let area = Area {
            left: left + 0.8 * font,
            right: left + width - if has_values { 6.0 } else { 2.2 } * font,
            top: top + 1.7 * font,
            bottom: top + height - 2.2 * font,
        };
        let x = rate_axis(shown.iter().filter_map(|group| {
            scene.interval(rate, &group.model).map(|ends| ends[1]).or(group.model.value(rate).ok())
        }));
        let grid = Grid { area, x, y: Axis::linear(0.0, shown.len() as f64), strip: 0.0 };
        let heading = scene.settings.terms.heading(rate);
        pen.text(&heading, (area.left, top + 0.8 * font), TextFormat::left(theme.ink).bold());
        for tick in [0.0, x.high / 2.0, x.high] {
            let x = grid.at((tick, 0.0)).0;
            pen.rule((x, area.top), (x, area.bottom), theme.grid, 1.0);
            let how = TextFormat::centred(theme.muted).sized(0.85);
            pen.text(&level(tick), (x, area.bottom + 0.8 * font), how);
        }
        if let Ok(x) = whole.value(rate).map(|overall| grid.at((overall, 0.0)).0) {
            pen.path(
                &[(x, area.top), (x, area.bottom)],
                theme.muted.mix(0.5),
                pen.weight(1.2),
                Some((3.0, 3.0)),
            );
        }
        let (color, size) = (theme.model(whole.style), (area.height() / shown.len() as f64 / font).min(1.0));
        for (row, group) in shown.iter().rev().enumerate() {
            let place = |value: f64| grid.at((value, row as f64 + 0.5));
            if at % columns == 0 {
                let name = frame.fitted(&group.name(), margin);
                pen.text(&name, (margin, place(0.0).1), TextFormat::right(theme.ink).sized(size));
            }
            pen.rule(place(0.0), place(x.high), theme.grid, 1.0);
            if let Some([low, high]) = scene.interval(rate, &group.model) {
                pen.rule(place(low), place(high), color, pen.weight(1.6));
            }
            if let Ok(value) = group.model.value(rate) {
                if has_values {
                    let at = (area.right + 4.2 * font, place(value).1);
                    pen.text(&group.model.text(rate), at, TextFormat::right(theme.ink).sized(0.9 * size));
                }
                pen.disc(place(value), 0.38 * font, color);
                pen.disc(place(value), 0.2 * font, if group.is_small() { theme.paper } else { color });
            }
        }
    }
}
