//! This chart shows which rows train and which are tested, in the first splits of the chosen estimate.

use super::estimates_chart::estimates;
use crate::charts::kit::prelude::*;
use crate::model::evaluation::Summary;

pub const CHART: Definition = Definition::wide("Training and test rows", draw);

fn draw(pen: &mut Pen, scene: Scene) {
    let Some(estimate) = estimates(scene).pop() else { return };
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let (left, right, top) = (1.8 * font, frame.width - 3.0 * font, 2.6 * font);
    // The splits behind one estimate stand together, under the number of their repeat.
    let together = estimate.design.plan().splits(&Default::default()) as usize;
    let place = |line: usize| line as f64 + if together > 1 { 0.6 * (line / together) as f64 } else { 0.0 };
    let pitch = ((frame.height - top - 3.0 * font) / (place(estimate.splits.len().max(4) - 1) + 1.0)).floor();
    let width = (right - left) / estimate.splits[0].len() as f64;
    let Summary { positive_noun: positive, negative_noun: negative, .. } = &scene.evaluation.summary;
    let small = |color| TextFormat::left(color).sized(0.9);
    pen.text(positive, (left, top - 0.7 * font), small(theme.positive).bold());
    let negatives = left + (estimate.drawn_positives as f64 * width).max(frame.text_width(positive) + font);
    pen.text(negative, (negatives, top - 0.7 * font), small(theme.negative).bold());
    let (counts_right, margin) = (frame.width - 0.3 * font, TextFormat::right(theme.muted));
    pen.text(&format!("{positive} tested"), (counts_right, 0.7 * font), margin.sized(0.9));
    let cell = |pen: &mut Pen, area: Area, color: RGBAColor, (copies, is_tested): (u32, bool)| {
        let trained = if copies > 0 { 0.25 } else { 0.0 };
        pen.rectangle(area, color.mix(if is_tested { 1.0 } else { trained }));
        // A dark foot marks a row that trains more than once, or that is tested too.
        if copies > u32::from(!is_tested) {
            pen.rectangle(Area { top: area.bottom - 0.3 * area.height(), ..area }, theme.ink);
        }
    };
    for (line, (split, tested)) in estimate.splits.iter().zip(&estimate.tested_positives).enumerate() {
        let top = top + place(line) * pitch;
        let how = margin.sized((pitch / font).min(0.9));
        if line % together == 0 {
            pen.text(&(line / together + 1).to_string(), (left - 0.4 * font, top + pitch / 2.0), how);
        }
        let inked = TextFormat { color: theme.ink, ..how };
        pen.text(&tested.to_string(), (counts_right, top + pitch / 2.0), inked);
        for (row, &part) in split.iter().enumerate() {
            let color = theme.class(row < estimate.drawn_positives);
            let left = left + row as f64 * width;
            let right = left + width - f64::from(width > 3.5);
            cell(pen, Area { left, right, top: top + 1.0, bottom: top + pitch - 2.0 }, color, part);
        }
    }
    let keys = [
        ((1, false), "training"),
        ((0, true), "test"),
        ((2, false), "repeated"),
        ((1, true), "training and test"),
        ((0, false), "blank: unused"),
    ];
    let is_used =
        |part| estimate.splits.iter().flatten().any(|&(copies, tested)| (copies.min(2), tested) == part);
    let (mut x, mut y) = (left, frame.height - 2.0 * font);
    for (part, text) in keys.into_iter().filter(|&(part, _)| is_used(part)) {
        if x + frame.text_width(text) + font > frame.width {
            (x, y) = (left, y + 1.3 * font);
        }
        let swatch = Area { left: x, right: x + 0.6 * font, top: y - 0.55 * font, bottom: y + 0.55 * font };
        cell(pen, swatch, theme.negative, part);
        pen.text(text, (x + font, y), small(theme.ink));
        x += frame.text_width(text) + 1.6 * font;
    }
}
