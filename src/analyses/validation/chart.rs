//! This chart sets apparent against held-out values, with one strip and one scale for each metric.

use super::held_out::{Validation, ValidationResult};
use super::splits::SplitSettings;
use crate::analyses::analysis::Analysis;
use crate::analyses::results::results_of;
use crate::charts::kit::lanes::Plot;
use crate::charts::kit::prelude::*;

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let method = current(scene).map(|(question, result)| question.view(&result, scene.context).method);
        vec![method.map(|method| format!("{}, by {method}.", scene.short_name(scene.settings.selected)))]
    },
    figures: |scene| one_if(current(scene).is_some()),
    has_axes: false,
    ..Definition::wide("Held-out values", draw)
};

/// Returns the selected model's validation, if it has been done for the present settings.
fn current<'a>(scene: Scene<'a>) -> Option<(&'a Validation, ValidationResult)> {
    let current = Validation(SplitSettings::of(scene.context, scene.settings.selected));
    results_of(scene.answers).find(|(question, _)| **question == current)
}

/// A fixed threshold is the same in every split, so it has no choices to show.
fn choices(scene: Scene) -> Option<ValidationResult> {
    current(scene).filter(|(question, _)| question.0.fixed_step.is_none()).map(|(_, result)| result)
}

pub fn choices_caption(scene: Scene) -> Option<String> {
    choices(scene).map(|_| "The bar on the axis is the middle of the thresholds chosen in validation.".into())
}

/// Draws a tick for each threshold that validation chose, over a bar for their central interval.
pub fn draw_choices(pen: &mut Pen, plot: &Plot, scene: Scene) {
    let Some(validation) = choices(scene) else { return };
    let (color, area) = (pen.theme.model(scene.selected().style), plot.area);
    let x = |step: usize| plot.x(plot.axis.of_step(step));
    let [from, to] = validation.central_steps.map(x);
    pen.rectangle(Area { left: from.min(to), right: from.max(to), ..area }, color.mix(0.13));
    pen.rule((from, area.bottom), (to, area.bottom), color, pen.weight(4.0));
    for x in validation.steps.into_iter().map(|step| x(step as usize)) {
        pen.rule((x, area.bottom), (x, area.bottom + 0.55 * pen.frame.font), color.mix(0.35), 1.0);
    }
}

fn diamond(pen: &mut Pen, (x, y): Point) {
    let font = pen.frame.font;
    for (arm, color) in [(0.6 * font, pen.theme.ink), (0.38 * font, pen.theme.paper)] {
        pen.polygon(&[(x - arm, y), (x, y - arm), (x + arm, y), (x, y + arm)], color);
    }
}

fn draw(pen: &mut Pen, scene: Scene) {
    let Some((_, validation)) = current(scene) else { return };
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let (color, plainly) = (theme.model(scene.selected().style), TextFormat::left(theme.ink));
    let mut x = 1.0 * font;
    diamond(pen, (x, 0.8 * font));
    pen.text("apparent", (x + 0.9 * font, 0.8 * font), plainly);
    x += 7.0 * font;
    pen.rule((x, 0.2 * font), (x, 1.4 * font), color, pen.weight(3.0));
    pen.text("held-out mean", (x + 0.6 * font, 0.8 * font), plainly);
    x += 9.5 * font;
    pen.disc((x, 0.8 * font), pen.weight(2.6), color.mix(0.5));
    pen.text("splits", (x + 0.6 * font, 0.8 * font), plainly);

    let pitch = (frame.height - 2.0 * font) / validation.measures.len() as f64;
    for (row, measure) in validation.measures.iter().enumerate() {
        let (top, left, right) = (2.0 * font + row as f64 * pitch, 1.5 * font, frame.width - 1.5 * font);
        let axis = Axis::around(measure.values.iter().copied().chain(measure.apparent));
        let x = |value: f64| left + axis.share(value) * (right - left);
        let (floor, ceiling) = (top + pitch - 1.8 * font, top + 1.3 * font);
        let y = (floor + ceiling) / 2.0;
        let heading = scene.settings.terms.heading(measure.metric);
        pen.text(&heading, (0.3 * font, top + 0.5 * font), plainly.bold());
        pen.rule((left, floor), (right, floor), theme.axis(), 1.0);
        let format = if measure.metric.is_percentage { level } else { plain };
        for (tick, text) in axis.labelled((right - left) / 4.0, font, format) {
            pen.rule((x(tick), ceiling), (x(tick), floor), theme.grid, 1.0);
            pen.text(&text, (x(tick), floor + 0.75 * font), TextFormat::centred(theme.muted).sized(0.9));
        }
        let (height, shade) = (0.7 * (floor - ceiling), if measure.values.len() > 20 { 0.3 } else { 0.6 });
        pen.scatter(measure.values.iter().map(|&value| x(value)), y, height, color.mix(shade));
        if let Ok(mean) = measure.held_out {
            pen.rule((x(mean), ceiling), (x(mean), floor), color, pen.weight(3.0));
        }
        if let Ok(apparent) = measure.apparent {
            diamond(pen, (x(apparent), y));
        }
    }
}
