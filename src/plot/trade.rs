//! A metric against the selected model's threshold, with its best point and the range that is nearly as good.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::grid::{Axis, Grid};
use super::pen::{Area, Frame, Pen, Type};
use super::{Hit, Layer, Scene, scores};
use crate::report::axis::ScoreAxis;
use crate::report::decision::best;
use crate::report::metrics::short_name;
use crate::stats::roc::thinned;
use crate::text::numbers::plain;

const MARGINS: [f64; 3] = [4.9, 1.3, 1.0];

fn value(scene: Scene, step: usize) -> Option<f64> {
    scene
        .view
        .charted()
        .of(&scene.analysis.sweeps[scene.view.selected].confusion(step), &scene.view.stakes)
        .ok()
}

pub fn draw(pen: &mut Pen, scene: Scene, layer: Layer) {
    let (view, sweep) = (scene.view, &scene.analysis.sweeps[scene.view.selected]);
    let (axis, color, theme) =
        (ScoreAxis::new(sweep, view.scale), pen.theme.model(scene.style(view.selected)), pen.theme);
    if layer == Layer::Overlay {
        let grid = Grid::wide(pen.frame, Axis::UNIT, Axis::UNIT, MARGINS);
        let x = grid.at((axis.of_threshold(view.threshold()), 0.0)).0;
        return pen.rule((x, grid.area.top), (x, grid.area.bottom), theme.ink, pen.weight(1.5));
    }
    let (best, pixel) = (best(sweep, view.charted(), &view.stakes), 0.7 / pen.frame.width);
    let mut steps =
        thinned(0, sweep.last(), |from, to| (axis.of_step(from) - axis.of_step(to)).abs() < pixel);
    steps.extend(best.as_ref().map(|best| best.step));
    steps.sort_unstable();
    let grid = Grid::wide(
        pen.frame,
        Axis::UNIT,
        Axis::around(steps.iter().filter_map(|&step| value(scene, step))),
        MARGINS,
    );
    let (area, font) = (grid.area, pen.frame.font);
    let ticks = scores::ticks(&axis, sweep, (area.width() / (4.5 * font)).max(3.0) as usize);
    let x: Vec<_> = ticks.into_iter().map(|(position, score)| (position, plain(score))).collect();
    let title = format!("Threshold of {}", view.short_name(view.selected));
    grid.draw_ticked(
        pen,
        (&title, &x),
        (short_name(view.charted()), &grid.y.labelled(area.height() / 2.0, font, plain)),
    );
    // A threshold between two scores flags the rows of the stricter one, so the line is a staircase.
    let stairs = steps.iter().zip(steps.iter().skip(1).chain(steps.last())).flat_map(|(&step, &next)| {
        value(scene, step)
            .map(|value| [step, next].map(|step| grid.at((axis.of_step(step), value))))
            .into_iter()
            .flatten()
    });
    pen.path(&stairs.collect::<Vec<_>>(), color, pen.weight(1.8), None);
    if let Some((best, value)) = best.and_then(|best| value(scene, best.step).map(|value| (best, value))) {
        let [from, to] = best.near.map(|step| grid.at((axis.of_step(step), 0.0)).0);
        pen.rectangle(Area { left: from.min(to) - 1.0, right: from.max(to) + 1.0, ..area }, color.mix(0.16));
        let at = grid.at((axis.of_step(best.step), value));
        pen.disc(at, 0.45 * font, theme.paper);
        pen.disc(at, 0.33 * font, color);
        pen.text(
            "best",
            (at.0.min(area.right - font), area.top - 0.6 * font),
            Type::new(color, HPos::Center).bold(),
        );
    }
}

pub fn hit(frame: Frame, scene: Scene, x: f64) -> Hit {
    let position = Grid::wide(frame, Axis::UNIT, Axis::UNIT, MARGINS).x_at(x);
    let axis = ScoreAxis::new(&scene.analysis.sweeps[scene.view.selected], scene.view.scale);
    Hit { model: scene.view.selected, step: axis.nearest(position) }
}
