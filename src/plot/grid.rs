//! Axes, ticks and the mapping from data to pixels.

use plotters::coord::ranged1d::{BoldPoints, Ranged};
use plotters::coord::types::RangedCoordf64;
use plotters::style::RGBAColor;
use plotters::style::text_anchor::HPos;

use super::pen::{Area, Frame, Pen, Point, Type};
use crate::report::format::{plain, significant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
}

impl Axis {
    pub const UNIT: Self = Self { low: 0.0, high: 1.0 };

    /// From 0 at the low end to 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Round values, at most so many.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        // plotters' search does not end on ranges that are extreme, or as narrow as rounding error.
        let (span, size) = (self.high - self.low, self.low.abs().max(self.high.abs()));
        if !(1e-290..1e290).contains(&span) || span < size * 1e-10 {
            return vec![self.low, self.high];
        }
        let unit = 10f64.powi(span.log10().floor() as i32);
        let ticks =
            RangedCoordf64::from(self.low / unit..self.high / unit).key_points(BoldPoints(most.max(2)));
        ticks.into_iter().map(|tick| significant((tick * 1e6).round() / 1e6 * unit, 13)).collect()
    }
}

pub struct Grid {
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
}

impl Grid {
    /// The largest square that leaves room for the labels, centred.
    pub fn square(frame: Frame, x: Axis, y: Axis) -> Self {
        let (left, top, right, bottom) = (3.7 * frame.font, 0.9 * frame.font, frame.font, 3.1 * frame.font);
        let side = (frame.width - left - right).min(frame.height - top - bottom).max(1.0).floor();
        let left = (left + (frame.width - left - right - side) / 2.0).round();
        let top = (top + (frame.height - top - bottom - side) / 2.0).round();
        Self { area: Area { left, top, right: left + side, bottom: top + side }, x, y }
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Point {
        (
            self.area.left + self.x.share(x) * self.area.width(),
            self.area.bottom - self.y.share(y) * self.area.height(),
        )
    }

    pub fn draw(&self, pen: &mut Pen, x_title: &str, y_title: &str) {
        let ticks = |axis: Axis, room: f64| -> Vec<(f64, String)> {
            axis.ticks((room / pen.frame.font).min(6.0) as usize)
                .into_iter()
                .map(|tick| (tick, plain(tick)))
                .collect()
        };
        let (x, y) = (ticks(self.x, self.area.width() / 2.2), ticks(self.y, self.area.height() / 2.0));
        self.draw_lines(pen, x.iter().map(|tick| tick.0), y.iter().map(|tick| tick.0), pen.theme.grid);
        self.draw_labels(pen, (x_title, &x), (y_title, &y));
    }

    pub fn draw_lines(
        &self,
        pen: &mut Pen,
        x: impl Iterator<Item = f64>,
        y: impl Iterator<Item = f64>,
        color: RGBAColor,
    ) {
        let area = self.area;
        for x in x.map(|x| self.at((x, self.y.low)).0) {
            pen.rule((x, area.top), (x, area.bottom), color, 1.0);
        }
        for y in y.map(|y| self.at((self.x.low, y)).1) {
            pen.rule((area.left, y), (area.right, y), color, 1.0);
        }
    }

    /// Each side's title, and its ticks with their texts. Texts that would collide are left out.
    pub fn draw_labels(&self, pen: &mut Pen, x: (&str, &[(f64, String)]), y: (&str, &[(f64, String)])) {
        let (area, frame, font, theme) = (self.area, pen.frame, pen.frame.font, pen.theme);
        let (mut free_right_of, mut free_above) = (f64::NEG_INFINITY, f64::INFINITY);
        for (tick, text) in x.1 {
            let (at, half) = (self.at((*tick, self.y.low)).0, frame.text_width(text) / 2.0);
            if at - half >= free_right_of {
                pen.text(
                    text,
                    (at.min(frame.width - half), area.bottom + 1.15 * font),
                    Type::new(theme.muted, HPos::Center),
                );
                free_right_of = at + half + 0.2 * font;
            }
        }
        for (tick, text) in y.1 {
            let at = self.at((self.x.low, *tick)).1;
            if at <= free_above {
                pen.text(text, (area.left - 0.6 * font, at), Type::new(theme.muted, HPos::Right));
                free_above = at - font;
            }
        }
        pen.rule((area.left, area.top), (area.left, area.bottom), theme.muted, 1.0);
        pen.rule((area.left, area.bottom), (area.right, area.bottom), theme.muted, 1.0);
        // A title that is too long loses its explanation before it loses letters.
        let fitted = |title: &str, room: f64| match title.split_once(':') {
            Some((term, _)) if frame.text_width(title) > room => frame.fitted(term, room),
            _ => frame.fitted(title, room),
        };
        let title = Type::new(theme.ink, HPos::Center);
        pen.text(
            &fitted(x.0, area.width() + 2.0 * font),
            ((area.left + area.right) / 2.0, area.bottom + 2.45 * font),
            title,
        );
        let middle = (area.left - 3.1 * font, (area.top + area.bottom) / 2.0);
        pen.text(&fitted(y.0, area.height() + 2.0 * font), middle, Type { upright: true, ..title });
    }

    /// Says in the middle of the chart why it is empty.
    pub fn excuse(&self, pen: &mut Pen, reason: &str) {
        let (x, y) = ((self.area.left + self.area.right) / 2.0, (self.area.top + self.area.bottom) / 2.0);
        let how = Type::new(pen.theme.ink, HPos::Center);
        pen.text("Nothing to draw:", (x, y - 0.7 * pen.frame.font), how.bold());
        pen.text(reason, (x, y + 0.7 * pen.frame.font), how);
    }
}
