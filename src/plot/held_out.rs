//! Apparent against held-out values: one strip for each measure, on a scale of its own.

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBAColor};

use super::Scene;
use super::grid::Axis;
use super::pen::{Pen, Point, Type};
use crate::text::numbers::{level, plain};

/// Spread over a little height in a fixed pattern, so that equal values do not hide one another.
pub fn scatter(pen: &mut Pen, xs: impl Iterator<Item = f64>, y: f64, height: f64, color: RGBAColor) {
    for (at, x) in xs.enumerate() {
        pen.disc((x, y + ((at as f64 * 0.618 + 0.5).fract() - 0.5) * height), pen.weight(2.6), color);
    }
}

fn diamond(pen: &mut Pen, (x, y): Point) {
    for (arm, color) in
        [(0.6, pen.theme.ink), (0.38, pen.theme.paper)].map(|(arm, color)| (arm * pen.frame.font, color))
    {
        pen.polygon(&[(x - arm, y), (x, y - arm), (x + arm, y), (x, y + arm)], color);
    }
}

pub fn draw(pen: &mut Pen, scene: Scene) {
    let Some(validation) = scene.validation() else { return };
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let (color, plainly) = (theme.model(scene.style(validation.model)), Type::new(theme.ink, HPos::Left));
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
        let axis = Axis::around(measure.values.iter().copied().chain(measure.apparent.value));
        let x = |value: f64| left + axis.share(value) * (right - left);
        let (floor, ceiling) = (top + pitch - 1.5 * font, top + 1.1 * font);
        let y = (floor + ceiling) / 2.0;
        pen.text(&measure.name, (0.3 * font, top + 0.5 * font), plainly.bold());
        pen.rule((left, floor), (right, floor), theme.muted, 1.0);
        for (tick, text) in axis.labelled(
            (right - left) / 4.0,
            font,
            if measure.held_out.text.ends_with('%') { level } else { plain },
        ) {
            pen.rule((x(tick), ceiling), (x(tick), floor), theme.grid, 1.0);
            pen.text(
                &text,
                (x(tick), floor + 0.75 * font),
                Type { size: 0.9, ..Type::new(theme.muted, HPos::Center) },
            );
        }
        let (height, shade) = (0.7 * (floor - ceiling), if measure.values.len() > 20 { 0.3 } else { 0.6 });
        scatter(pen, measure.values.iter().map(|&value| x(value)), y, height, color.mix(shade));
        if let Some(mean) = measure.held_out.value {
            pen.rule((x(mean), ceiling), (x(mean), floor), color, pen.weight(3.0));
        }
        if let Some(apparent) = measure.apparent.value {
            diamond(pen, (x(apparent), y));
        }
    }
}
