//! Axes, ticks and the mapping from data to pixels.

use plotters::coord::ranged1d::{BoldPoints, Ranged};
use plotters::coord::types::RangedCoordf64;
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
        let (area, font, theme) = (self.area, pen.frame.font, pen.theme);
        for tick in self.x.ticks((area.width() / (3.0 * font)).min(6.0) as usize) {
            let x = self.at((tick, self.y.low)).0;
            pen.rule((x, area.top), (x, area.bottom), theme.grid, 1.0);
            pen.text(&plain(tick), (x, area.bottom + 1.05 * font), Type::new(theme.muted, HPos::Center));
        }
        for tick in self.y.ticks((area.height() / (2.0 * font)).min(6.0) as usize) {
            let y = self.at((self.x.low, tick)).1;
            pen.rule((area.left, y), (area.right, y), theme.grid, 1.0);
            pen.text(&plain(tick), (area.left - 0.6 * font, y), Type::new(theme.muted, HPos::Right));
        }
        pen.rule((area.left, area.top), (area.left, area.bottom), theme.muted, 1.0);
        pen.rule((area.left, area.bottom), (area.right, area.bottom), theme.muted, 1.0);
        let title = Type::new(theme.ink, HPos::Center);
        let (x_title, y_title) = (
            pen.frame.fitted(x_title, area.width() + 3.0 * font),
            pen.frame.fitted(y_title, area.height() + 2.0 * font),
        );
        pen.text(&x_title, ((area.left + area.right) / 2.0, area.bottom + 2.4 * font), title);
        pen.text(
            &y_title,
            (area.left - 3.0 * font, (area.top + area.bottom) / 2.0),
            Type { upright: true, ..title },
        );
    }

    /// Says in the middle of the chart why it is empty.
    pub fn excuse(&self, pen: &mut Pen, reason: &str) {
        let (x, y) = ((self.area.left + self.area.right) / 2.0, (self.area.top + self.area.bottom) / 2.0);
        let how = Type::new(pen.theme.ink, HPos::Center);
        pen.text("Nothing to draw:", (x, y - 0.7 * pen.frame.font), how.bold());
        pen.text(reason, (x, y + 0.7 * pen.frame.font), how);
    }
}
