//! This chart shows a metric against the selected model's threshold, with its optimum and the near-optimal range.
//! It is drawn from the rows that choose the threshold, so that it invites no tuning on the held-out ones.

use super::kit::prelude::*;
use crate::model::score_axis::ScoreAxis;
use crate::stats::roc::thinned;
use crate::views::decision::{best, decision};

const MARGINS: [f64; 3] = [5.5, 1.3, 1.0];

pub const CHART: Definition = Definition {
    overlay: |pen, scene| {
        let grid = Grid::wide(pen.frame, Axis::UNIT, Axis::UNIT, MARGINS);
        let x = grid.at((axis(scene).of_threshold(scene.selected().threshold), 0.0)).0;
        pen.rule((x, grid.area.top), (x, grid.area.bottom), pen.theme.ink, pen.weight(1.5));
    },
    hit: |frame, scene, (x, _), _| {
        let position = Grid::wide(frame, Axis::UNIT, Axis::UNIT, MARGINS).x_at(x);
        Some(Hit { model: scene.settings.selected, step: axis(scene).nearest(position), is_held: false })
    },
    caption: |_, scene| {
        let rows = scene.conditions().chosen_on.as_ref();
        vec![
            rows.map(|filter| {
                format!("Unlike the results, this curve is for the {} with {filter}.", scene.noun())
            }),
            decision(scene.context).near,
        ]
    },
    figures: one_for_two_classes,
    ..Definition::wide("Metric at each threshold", draw)
};

fn axis(scene: Scene) -> ScoreAxis {
    ScoreAxis::new(scene.selected().sweep, scene.settings.scale)
}

fn draw(pen: &mut Pen, scene: Scene) {
    let (model, metric, params) =
        (scene.choosing(scene.settings.selected), scene.settings.charted(), &scene.settings.params);
    let (sweep, axis, color, theme) = (model.sweep, axis(scene), pen.theme.model(model.style), pen.theme);
    let place = |step: usize| axis.of_value(sweep.threshold(step));
    let value = |step: usize| model.at_step(step).value(metric).ok();
    let (best, pixel) = (best(scene.context, metric), 0.7 / pen.frame.width);
    let mut steps = thinned(0, sweep.last(), |from, to| (place(from) - place(to)).abs() < pixel);
    steps.extend(best.as_ref().map(|best| best.step));
    steps.sort_unstable();
    let y = Axis::around(steps.iter().filter_map(|&step| value(step)));
    let grid = Grid::wide(pen.frame, Axis::UNIT, y, MARGINS);
    let (area, font) = (grid.area, pen.frame.font);
    let ticks = score_ticks(&axis, scene.selected().sweep, (area.width() / (4.5 * font)).max(3.0) as usize);
    let x: Vec<_> = ticks.into_iter().map(|(position, score)| (position, plain(score))).collect();
    let rows =
        scene.conditions().chosen_on.as_ref().map_or(String::new(), |filter| format!(", where {filter}"));
    let title = format!("Threshold of {}{rows}", scene.short_name(model.index));
    let y_title = at_prevalence(&scene.settings.terms.heading(metric), metric.assumed_prevalence(params));
    grid.draw_ticked(pen, (&title, &x), (&y_title, &y.labelled(area.height() / 2.0, font, plain)));
    // A threshold between two scores gives the matrix of the stricter one, so the line is a staircase.
    let stair = |step, next| value(step).map(|y| [step, next].map(|step| grid.at((place(step), y))));
    let nexts = steps.iter().skip(1).chain(steps.last());
    let stairs = steps.iter().zip(nexts).filter_map(|(&step, &next)| stair(step, next));
    pen.path(&Vec::from_iter(stairs.flatten()), color, pen.weight(1.8), None);
    if let Some((best, value)) = best.and_then(|best| value(best.step).map(|value| (best, value))) {
        let [from, to] = best.near.map(|step| grid.at((place(step), 0.0)).0);
        pen.rectangle(Area { left: from.min(to) - 1.0, right: from.max(to) + 1.0, ..area }, color.mix(0.16));
        let at = grid.at((place(best.step), value));
        pen.disc(at, 0.45 * font, theme.paper);
        pen.disc(at, 0.33 * font, color);
        let above = (at.0.min(area.right - font), area.top - 0.6 * font);
        let word = if metric.sign() < 0.0 { "lowest" } else { "highest" };
        pen.text(word, above, TextFormat::centred(color).bold());
    }
}
