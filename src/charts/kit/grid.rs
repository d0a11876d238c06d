//! A grid maps data to pixels, and draws the axes and their ticks.

use plotters::coord::ranged1d::{BoldPoints, Ranged};
use plotters::coord::types::RangedCoordf64;
use plotters::style::{Color, RGBAColor};

use super::labels::Labels;
use super::pen::{Area, Frame, Pen, Point, TextFormat};
use crate::model::score_axis::{Scale, ScoreAxis};
use crate::stats::sweep::Sweep;
use crate::text::numbers::{plain, significant};

/// The numbers on an axis have this size, relative to the font.
pub const TICK_SIZE: f64 = 0.9;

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

    /// Returns an axis with round ends that holds all the finite values.
    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let finite = values.filter(|value| value.is_finite());
        let (low, high) = finite
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
        if low > high {
            return Self::UNIT;
        }
        let span = (high - low).max(1e-6 * high.abs()).max(if low == high { 0.02 } else { 1e-12 });
        let unit = 10f64.powf((span / 2.0).log10().floor());
        let (low, high) = ((low / unit + 1e-9).floor() * unit, (high / unit - 1e-9).ceil() * unit);
        if low < high { Self::linear(low, high) } else { Self::linear(low - unit, high + unit) }
    }

    /// Returns 0 at the low end and 1 at the high end. A value beyond an end is put at that end.
    pub fn share(&self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        let (low, high) = (self.low, self.high);
        if self.log { (value / low).ln() / (high / low).ln() } else { (value - low) / (high - low) }
    }

    pub fn value(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        let (low, high) = (self.low, self.high);
        if self.log { low * (high / low).powf(share) } else { low + share * (high - low) }
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Returns as many ticks as there is room for, each with its text.
    pub fn labelled(&self, room: f64, font: f64, text: fn(f64) -> String) -> Vec<(f64, String)> {
        let most = (room / font).min(if self.log { 9.0 } else { 6.0 }) as usize;
        self.ticks(most).into_iter().map(|tick| (tick, text(tick))).collect()
    }

    /// Returns at most so many round values.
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

/// Returns the position and the score of each tick on a score axis.
pub fn score_ticks(axis: &ScoreAxis, sweep: &Sweep, most: usize) -> Vec<(f64, f64)> {
    match axis.scale {
        Scale::Score => {
            let ticks = Axis::linear(axis.low, axis.high).ticks(most);
            ticks.into_iter().map(|tick| (axis.of_score(tick), tick)).collect()
        }
        Scale::Rank => (0..most)
            .map(|tick| axis.nearest((tick as f64 + 0.5) / most as f64))
            .filter_map(|step| Some((axis.of_step(step), significant(sweep.threshold(step)?, 3))))
            .collect(),
    }
}

/// A straight line has two ends, which are values on the axes.
pub type Line = [(f64, f64); 2];

pub const DIAGONAL: Line = [(0.0, 0.0), (1.0, 1.0)];

pub struct Grid {
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
    /// This room lies between the x axis and its labels.
    pub strip: f64,
}

impl Grid {
    /// Centres the largest square that leaves room for the labels.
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
        let right = (frame.width - right * frame.font).round().max(left + 1.0);
        let bottom = (frame.height - 3.1 * frame.font).round().max(top + 1.0);
        Self { area: Area { left, top, right, bottom }, x, y, strip: 0.0 }
    }

    pub fn x_at(&self, pixel: f64) -> f64 {
        self.x.value((pixel - self.area.left) / self.area.width())
    }

    /// Clips a monotone line to the axes, and returns it in pixels. Clamping its points would draw a false line.
    pub fn line(&self, points: &[(f64, f64)]) -> Vec<Point> {
        let mut line = Vec::new();
        for ends in points.windows(2) {
            let (from, to) = (ends[0], ends[1]);
            let within = |axis: Axis, from: f64, to: f64| {
                let [a, b] = [axis.low, axis.high].map(|end| (end - from) / (to - from));
                let is_held = axis.holds(from);
                if from == to { (f64::from(!is_held), f64::from(is_held)) } else { (a.min(b), a.max(b)) }
            };
            let (x, y) = (within(self.x, from.0, to.0), within(self.y, from.1, to.1));
            let (enter, leave) = (x.0.max(y.0).max(0.0), x.1.min(y.1).min(1.0));
            let along =
                |share: f64| self.at((from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)));
            if enter > leave {
                continue;
            }
            line.push(along(enter));
            // A sloping line is curved on a log axis.
            let (left, right) = (along(enter).0, along(leave).0);
            let bends = if self.x.log && from.1 != to.1 { ((right - left) / 4.0) as usize } else { 0 };
            let bend_xs = (1..=bends).map(|bend| self.x_at(left + 4.0 * bend as f64));
            line.extend(bend_xs.map(|x| along((x - from.0) / (to.0 - from.0))));
            line.push(along(leave));
        }
        line.dedup();
        line
    }

    /// Returns the outline of (x, low, high) points in pixels.
    pub fn ribbon(&self, points: impl DoubleEndedIterator<Item = [f64; 3]> + Clone) -> Vec<Point> {
        let lower = points.clone().map(|[x, low, _]| self.at((x, low)));
        lower.chain(points.rev().map(|[x, _, high]| self.at((x, high)))).collect()
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Point {
        let area = &self.area;
        (area.left + self.x.share(x) * area.width(), area.bottom - self.y.share(y) * area.height())
    }

    pub fn draw(&self, pen: &mut Pen, x_title: &str, y_title: &str) {
        let x = self.x.labelled(self.area.width() / 2.2, pen.frame.font, plain);
        let y = self.y.labelled(self.area.height() / 2.0, pen.frame.font, plain);
        self.draw_ticked(pen, (x_title, &x), (y_title, &y));
    }

    pub fn draw_ticked(&self, pen: &mut Pen, x: (&str, &[(f64, String)]), y: (&str, &[(f64, String)])) {
        self.draw_lines(pen, [x.1, y.1].map(|ticks| ticks.iter().map(|tick| tick.0)), pen.theme.grid);
        self.draw_labels(pen, x, y);
    }

    pub fn draw_lines(&self, pen: &mut Pen, [x, y]: [impl Iterator<Item = f64>; 2], color: RGBAColor) {
        let area = self.area;
        for x in x.map(|x| self.at((x, self.y.low)).0) {
            pen.rule((x, area.top), (x, area.bottom), color, 1.0);
        }
        for y in y.map(|y| self.at((self.x.low, y)).1) {
            pen.rule((area.left, y), (area.right, y), color, 1.0);
        }
    }

    /// Takes each side's title and ticks. A text that would collide with another is left out.
    pub fn draw_labels(&self, pen: &mut Pen, x: (&str, &[(f64, String)]), y: (&str, &[(f64, String)])) {
        let (area, frame, font, theme) = (self.area, pen.frame, pen.frame.font, pen.theme);
        let (mut free_right_of, mut free_above) = (f64::NEG_INFINITY, f64::INFINITY);
        for (tick, text) in x.1 {
            let (at, half) = (self.at((*tick, self.y.low)).0, frame.text_width(text) / 2.0);
            if at - half >= free_right_of {
                let place = (at.min(frame.width - half), area.bottom + self.strip + 1.15 * font);
                pen.text(text, place, TextFormat::centred(theme.muted).sized(TICK_SIZE));
                free_right_of = at + half + 0.2 * font;
            }
        }
        for (tick, text) in y.1 {
            let at = self.at((self.x.low, *tick)).1;
            if at <= free_above {
                pen.text(text, (area.left - 0.6 * font, at), TextFormat::right(theme.muted).sized(TICK_SIZE));
                free_above = at - font;
            }
        }
        pen.rule((area.left, area.top), (area.left, area.bottom), theme.axis(), 1.0);
        pen.rule((area.left, area.bottom), (area.right, area.bottom), theme.axis(), 1.0);
        let [x_title, y_title] =
            [(0, x.0), (1, y.0)].map(|(at, usual)| pen.axis_titles[at].clone().unwrap_or(usual.into()));
        let title = TextFormat::centred(theme.ink);
        let below = ((area.left + area.right) / 2.0, area.bottom + self.strip + 2.45 * font);
        pen.text(&frame.fitted(&x_title, area.width() + 2.0 * font), below, title);
        let widest = frame.widest(y.1.iter().map(|tick| &tick.1)).max(1.6 * font);
        let middle = ((area.left - widest - 1.5 * font).max(0.8 * font), (area.top + area.bottom) / 2.0);
        let upright = TextFormat { upright: true, ..title };
        pen.text(&frame.fitted(&y_title, area.height() + 2.0 * font), middle, upright);
    }

    /// Draws the dashed line that a curve is compared with, such as that of chance, and starts the labels with it.
    pub fn draw_reference(&self, pen: &mut Pen, ends: Line, name: Option<&str>) -> Labels {
        let (line, mut labels) = (self.line(&ends), Labels::new(pen, self.area));
        pen.path(&line, pen.theme.muted.mix(0.5), pen.weight(1.0), Some((4.0, 4.0)));
        match name {
            Some(name) => labels.note(&line, name, pen.theme.muted),
            None => labels.avoid(&line),
        }
        labels
    }

    /// Says in the middle of the chart why it is empty.
    pub fn explain_empty(&self, pen: &mut Pen, reason: &str) {
        let (x, y) = self.area.centre();
        let how = TextFormat::centred(pen.theme.ink);
        pen.text("Nothing to draw:", (x, y - 0.7 * pen.frame.font), how.bold());
        pen.text(reason, (x, y + 0.7 * pen.frame.font), how);
    }
}
