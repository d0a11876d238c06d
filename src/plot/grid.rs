//! Axes, ticks and the mapping from data to pixels.

use plotters::coord::ranged1d::{BoldPoints, Ranged};
use plotters::coord::types::RangedCoordf64;
use plotters::style::RGBAColor;
use plotters::style::text_anchor::HPos;

use super::pen::{Area, Frame, Pen, Point, Type};
use crate::text::numbers::{plain, significant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub low: f64,
    pub high: f64,
    pub log: bool,
}

impl Axis {
    pub const UNIT: Self = Self::linear(0.0, 1.0);

    pub const fn linear(low: f64, high: f64) -> Self {
        Self { low, high, log: false }
    }

    /// Holds all the finite values, with round ends.
    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) =
            finite.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| (low.min(it), high.max(it)));
        if low > high {
            return Self::UNIT;
        }
        let span = (high - low).max(1e-6 * high.abs()).max(if low == high { 0.02 } else { 1e-12 });
        let unit = 10f64.powf((span / 2.0).log10().floor());
        let (low, high) = ((low / unit + 1e-9).floor() * unit, (high / unit - 1e-9).ceil() * unit);
        if low < high { Self::linear(low, high) } else { Self::linear(low - unit, high + unit) }
    }

    /// From 0 at the low end to 1 at the high end. A value beyond an end is put at that end.
    pub fn share(&self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        if self.log {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            (value - self.low) / (self.high - self.low)
        }
    }

    pub fn value(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        if self.log {
            self.low * (self.high / self.low).powf(share)
        } else {
            self.low + share * (self.high - self.low)
        }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// With their texts.
    pub fn labelled(&self, room: f64, font: f64, text: fn(f64) -> String) -> Vec<(f64, String)> {
        self.ticks((room / font).min(if self.log { 9.0 } else { 6.0 }) as usize)
            .into_iter()
            .map(|tick| (tick, text(tick)))
            .collect()
    }

    /// Round values, at most so many.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        if self.log && self.high >= 5.0 * self.low {
            let steps: &[f64] = if self.high < 150.0 * self.low { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let ticks = (-20..=20)
                .flat_map(|power| steps.iter().map(move |step| significant(step * 10f64.powi(power), 3)));
            return ticks.filter(|&tick| tick >= self.low * 0.999 && tick <= self.high).collect();
        }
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
    /// Scratch between the x axis and its labels.
    pub strip: f64,
}

impl Grid {
    /// The largest square that leaves room for the labels, centred.
    pub fn square(frame: Frame, x: Axis, y: Axis) -> Self {
        let (left, top, right, bottom) = (3.7 * frame.font, 0.9 * frame.font, frame.font, 3.1 * frame.font);
        let side = (frame.width - left - right).min(frame.height - top - bottom).max(1.0).floor();
        let left = (left + (frame.width - left - right - side) / 2.0).round();
        let top = (top + (frame.height - top - bottom - side) / 2.0).round();
        Self { area: Area { left, top, right: left + side, bottom: top + side }, x, y, strip: 0.0 }
    }

    /// Fills the frame. The margins are in font sizes.
    pub fn wide(frame: Frame, x: Axis, y: Axis, [left, top, right]: [f64; 3]) -> Self {
        let (left, top) = ((left * frame.font).round(), (top * frame.font).round());
        let (right, bottom) =
            ((frame.width - right * frame.font).round(), (frame.height - 3.1 * frame.font).round());
        Self {
            area: Area { left, top, right: right.max(left + 1.0), bottom: bottom.max(top + 1.0) },
            x,
            y,
            strip: 0.0,
        }
    }

    pub fn x_at(&self, pixel: f64) -> f64 {
        self.x.value((pixel - self.area.left) / self.area.width())
    }

    /// The part of a rising line that is in range, in pixels. Clamping its points would draw a false one.
    pub fn line(&self, points: &[(f64, f64)]) -> Vec<Point> {
        let mut line = Vec::new();
        for ends in points.windows(2) {
            let (from, to) = (ends[0], ends[1]);
            let within = |axis: Axis, from: f64, to: f64| match from == to {
                true => {
                    if axis.holds(from) {
                        (0.0, 1.0)
                    } else {
                        (1.0, 0.0)
                    }
                }
                false => ((axis.low - from) / (to - from), (axis.high - from) / (to - from)),
            };
            let (x, y) = (within(self.x, from.0, to.0), within(self.y, from.1, to.1));
            let (enter, leave) = (x.0.max(y.0).max(0.0), x.1.min(y.1).min(1.0));
            let along =
                |share: f64| self.at((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
            if enter > leave {
                continue;
            }
            line.push(along(enter));
            // On a log axis a slope is a curve.
            let (left, right) = (along(enter).0, along(leave).0);
            let bends = if self.x.log && from.1 != to.1 { ((right - left) / 4.0) as usize } else { 0 };
            line.extend(
                (1..=bends)
                    .map(|bend| along((self.x_at(left + 4.0 * bend as f64) - from.0) / (to.0 - from.0))),
            );
            line.push(along(leave));
        }
        line.dedup();
        line
    }

    /// The outline of (x, low, high) points, in pixels.
    pub fn ribbon(&self, points: impl DoubleEndedIterator<Item = [f64; 3]> + Clone) -> Vec<Point> {
        let lower = points.clone().map(|[x, low, _]| self.at((x, low)));
        lower.chain(points.rev().map(|[x, _, high]| self.at((x, high)))).collect()
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Point {
        (
            self.area.left + self.x.share(x) * self.area.width(),
            self.area.bottom - self.y.share(y) * self.area.height(),
        )
    }

    pub fn draw(&self, pen: &mut Pen, x_title: &str, y_title: &str) {
        let x = self.x.labelled(self.area.width() / 2.2, pen.frame.font, plain);
        let y = self.y.labelled(self.area.height() / 2.0, pen.frame.font, plain);
        self.draw_ticked(pen, (x_title, &x), (y_title, &y));
    }

    pub fn draw_ticked(&self, pen: &mut Pen, x: (&str, &[(f64, String)]), y: (&str, &[(f64, String)])) {
        self.draw_lines(pen, x.1.iter().map(|tick| tick.0), y.1.iter().map(|tick| tick.0), pen.theme.grid);
        self.draw_labels(pen, x, y);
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
                    (at.min(frame.width - half), area.bottom + self.strip + 1.15 * font),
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
            ((area.left + area.right) / 2.0, area.bottom + self.strip + 2.45 * font),
            title,
        );
        let widest = y.1.iter().map(|tick| frame.text_width(&tick.1)).fold(1.6 * font, f64::max);
        let middle = ((area.left - widest - 1.5 * font).max(0.8 * font), (area.top + area.bottom) / 2.0);
        pen.text(&fitted(y.0, area.height() + 2.0 * font), middle, Type { upright: true, ..title });
    }

    /// ClassOutput in the middle of the chart why it is empty.
    pub fn excuse(&self, pen: &mut Pen, reason: &str) {
        let (x, y) = ((self.area.left + self.area.right) / 2.0, (self.area.top + self.area.bottom) / 2.0);
        let how = Type::new(pen.theme.ink, HPos::Center);
        pen.text("Nothing to draw:", (x, y - 0.7 * pen.frame.font), how.bold());
        pen.text(reason, (x, y + 0.7 * pen.frame.font), how);
    }
}
