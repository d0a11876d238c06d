//! The lab's charts: which rows go where, how estimates scatter, and the learning curve.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Scene;
use super::grid::{Axis, Grid};
use super::held_out::scatter;
use super::pen::{Area, Pen, Type};
use super::theme::Theme;
use crate::report::lab::{Estimate, LearningPoint};
use crate::text::numbers::{count, level};

pub fn draw_splits(pen: &mut Pen, scene: Scene) {
    let Some(estimate) = scene.findings.estimates.last() else { return };
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let (left, right, top) = (1.8 * font, frame.width - 3.0 * font, 2.6 * font);
    // The splits behind one estimate stand together, under the number of their repeat.
    let together = estimate.design.plan(0).splits(&Default::default()) as usize;
    let place = |line: usize| line as f64 + if together > 1 { 0.6 * (line / together) as f64 } else { 0.0 };
    let pitch = ((frame.height - top - 3.0 * font) / (place(estimate.splits.len().max(4) - 1) + 1.0)).floor();
    let width = (right - left) / estimate.splits[0].len() as f64;
    let small = |color, align| Type { size: 0.9, ..Type::new(color, align) };
    let summary = &scene.analysis.summary;
    pen.text(&summary.positive_noun, (left, top - 0.7 * font), small(theme.positive, HPos::Left).bold());
    let negatives =
        left + (estimate.drawn_positives as f64 * width).max(frame.text_width(&summary.positive_noun) + font);
    pen.text(&summary.negative_noun, (negatives, top - 0.7 * font), small(theme.negative, HPos::Left).bold());
    pen.text(
        &format!("{} tested", summary.positive_noun),
        (frame.width - 0.3 * font, 0.7 * font),
        small(theme.muted, HPos::Right),
    );
    let cell =
        |pen: &mut Pen, area: Area, color: plotters::style::RGBAColor, (copies, is_tested): (u32, bool)| {
            pen.rectangle(
                area,
                color.mix(if is_tested {
                    1.0
                } else if copies > 0 {
                    0.25
                } else {
                    0.0
                }),
            );
            // A dark foot marks a row that trains more than once, or that is tested too.
            if copies > u32::from(!is_tested) {
                pen.rectangle(Area { top: area.bottom - 0.3 * area.height(), ..area }, theme.ink);
            }
        };
    for (line, (split, tested)) in estimate.splits.iter().zip(&estimate.tested_positives).enumerate() {
        let (top, how) = (
            top + place(line) * pitch,
            Type { size: (pitch / font).min(0.9), ..small(theme.muted, HPos::Right) },
        );
        if line % together == 0 {
            pen.text(&(line / together + 1).to_string(), (left - 0.4 * font, top + pitch / 2.0), how);
        }
        pen.text(
            &tested.to_string(),
            (frame.width - 0.3 * font, top + pitch / 2.0),
            Type { color: theme.ink, ..how },
        );
        for (row, &part) in split.iter().enumerate() {
            let (x, color) = (
                left + row as f64 * width,
                if row < estimate.drawn_positives { theme.positive } else { theme.negative },
            );
            cell(
                pen,
                Area {
                    left: x,
                    right: x + width - f64::from(width > 3.5),
                    top: top + 1.0,
                    bottom: top + pitch - 2.0,
                },
                color,
                part,
            );
        }
    }
    let keys = [
        ((1, false), "trains"),
        ((0, true), "is tested"),
        ((2, false), "trains again"),
        ((1, true), "does both"),
        ((0, false), "blank: unused"),
    ];
    let is_used = |&(copies, is_tested): &(u32, bool)| {
        estimate.splits.iter().flatten().any(|it| (it.0.min(2), it.1) == (copies, is_tested))
    };
    let (mut x, mut y) = (left, frame.height - 2.0 * font);
    for (part, text) in keys.into_iter().filter(|(part, _)| is_used(part)) {
        if x + frame.text_width(text) + font > frame.width {
            (x, y) = (left, y + 1.3 * font);
        }
        cell(
            pen,
            Area { left: x, right: x + 0.6 * font, top: y - 0.55 * font, bottom: y + 0.55 * font },
            theme.negative,
            part,
        );
        pen.text(text, (x + font, y), small(theme.ink, HPos::Left));
        x += frame.text_width(text) + 1.6 * font;
    }
}

pub fn draw_estimates(pen: &mut Pen, scene: Scene, shows_recall: bool) {
    let Some(chosen) = scene.findings.estimates.last() else { return };
    let mut estimates: Vec<&Estimate> = scene.findings.estimates.iter().collect();
    estimates.sort_by_key(|estimate| estimate.design as u8);
    let values = |estimate: &Estimate| {
        if shows_recall { estimate.recalls.clone() } else { estimate.accuracies.clone() }
    };
    let mut x = Axis::around(estimates.iter().flat_map(|it| values(it)));
    x.high = x.high.min(1.0);
    let grid = Grid::wide(pen.frame, x, Axis::linear(0.0, estimates.len() as f64), [8.6, 0.5, 1.6]);
    let (font, theme) = (pen.frame.font, pen.theme);
    let title = format!("{}: one dot for each repeat", if shows_recall { "Recall" } else { "Accuracy" });
    grid.draw_ticked(pen, (&title, &x.labelled(grid.area.width() / 3.5, font, level)), ("", &[]));
    let height = (0.5 * grid.area.height() / estimates.len() as f64).min(2.5 * font);
    for (row, estimate) in estimates.iter().rev().enumerate() {
        let (is_chosen, values) = (estimate.design == chosen.design, values(estimate));
        let (color, at) = (if is_chosen { theme.model(0) } else { theme.muted }, |value: f64| {
            grid.at((value, row as f64 + 0.5))
        });
        let (mean, y) = at(values.iter().sum::<f64>() / values.len() as f64);
        pen.text(
            &estimate.title,
            (grid.area.left - 0.6 * font, y),
            Type { bold: is_chosen, ..Type::new(color, HPos::Right) },
        );
        scatter(pen, values.iter().map(|&value| at(value).0), y, height, color.mix(0.6));
        pen.rule((mean, y - 0.65 * height), (mean, y + 0.65 * height), color, pen.weight(2.5));
    }
}

pub fn draw_learning(pen: &mut Pen, points: &[LearningPoint], marked: usize) {
    let Some((first, last)) = points.first().zip(points.last()) else { return };
    let mut y = Axis::around(points.iter().flat_map(|point| [point.training, point.held_out]).flatten());
    y.high = y.high.min(1.0);
    let grid = Grid::wide(pen.frame, Axis::linear(0.0, last.rows + first.rows), y, [5.0, 0.8, 1.0]);
    let (area, font, theme) = (grid.area, pen.frame.font, pen.theme);
    let ticks =
        (grid.x.labelled(area.width() / 3.0, font, count), y.labelled(area.height() / 2.0, font, level));
    grid.draw_ticked(pen, ("Training rows", &ticks.0), ("Accuracy", &ticks.1));
    let marked = points.get(marked).unwrap_or(last);
    let x = grid.at((marked.rows, 0.0)).0;
    pen.rule((x, area.top), (x, area.bottom), theme.ink, pen.weight(1.5));
    // The legend keeps to the side that the marker leaves free.
    let legend = if x + 11.0 * font < area.right {
        x.max(area.left + 0.3 * area.width()) + font
    } else {
        x - 10.5 * font
    };
    for (style, name) in ["held-out rows", "training rows"].into_iter().enumerate() {
        let (color, of) =
            (theme.model(style), |point: &LearningPoint| [point.held_out, point.training][style]);
        pen.polygon(
            &grid.ribbon(points.iter().map(|point| [point.rows, of(point)[0], of(point)[2]])),
            color.mix(0.15),
        );
        let line: Vec<_> = points.iter().map(|point| grid.at((point.rows, of(point)[1]))).collect();
        pen.path(&line, color, pen.weight(2.3), Theme::dashes(style));
        pen.disc(grid.at((marked.rows, of(marked)[1])), 0.35 * font, color);
        let (left, y) = (legend, area.bottom - (0.9 + 1.3 * style as f64) * font);
        pen.path(&[(left, y), (left + 1.6 * font, y)], color, pen.weight(2.3), Theme::dashes(style));
        pen.text(name, (left + 2.0 * font, y), Type::new(theme.ink, HPos::Left));
    }
}
