//! A scene's plot is ROC space. With few cases its grid has one square for each pair, so that steps can be counted.

use super::animation::Shot;
use super::lanes::Lanes;
use super::marks::{between, eased};
use crate::charts::kit::curve::Curve;
use crate::charts::kit::grid::TICK_SIZE;
use crate::charts::kit::prelude::*;
use crate::charts::roc::Roc;
use crate::stats::roc;
use crate::stats::tally::Tally;

/// With more cases in a class, the squares are too small to count.
const MOST_SQUARES: f64 = 40.0;

pub struct Plot {
    pub grid: Grid,
}

impl Plot {
    pub fn below_lanes(frame: Frame) -> Self {
        Self::within(frame, Lanes::rest(frame), 1.6)
    }

    /// The plot is centred in the area, and at most so many times as wide as it is high.
    pub fn within(frame: Frame, area: Area, aspect: f64) -> Self {
        let (font, top) = (frame.font, area.top + 0.5 * frame.font);
        let (left, right) = (area.left + 4.2 * font, area.right - 1.4 * font);
        let height = (area.bottom - 3.0 * font - top).min(right - left).max(1.0);
        let width = (right - left).min(aspect * height).max(1.0);
        let area =
            Area::around(((left + right) / 2.0, (top + area.bottom - 3.0 * font) / 2.0), width, height);
        Self { grid: Grid { area, x: Axis::UNIT, y: Axis::UNIT, strip: 0.0 } }
    }

    /// Returns the numbers of columns and of rows, if there are few enough for a square each.
    pub fn squares(shot: &Shot) -> Option<[usize; 2]> {
        let (positives, negatives) = shot.model.sweep.totals();
        (!shot.is_sample() && positives.max(negatives) <= MOST_SQUARES)
            .then_some([negatives as usize, positives as usize])
    }

    pub fn draw_lines(&self, pen: &mut Pen, parts: [usize; 2], color: RGBAColor) {
        self.grid.draw_lines(
            pen,
            parts.map(|parts| (0..=parts).map(move |at| at as f64 / parts as f64)),
            color,
        );
    }

    pub fn draw_axes(&self, pen: &mut Pen, shot: &Shot) {
        let (area, font, terms) = (self.grid.area, pen.frame.font, shot.scene.settings.terms);
        self.draw_lines(pen, Self::squares(shot).unwrap_or([4, 4]), pen.theme.muted.mix(0.18));
        let muted = pen.theme.muted;
        for tick in [0.0, 0.5, 1.0] {
            let (x, y) = self.grid.at((tick, tick));
            pen.text(
                &level(tick),
                (x, area.bottom + 1.05 * font),
                TextFormat::centred(muted).sized(TICK_SIZE),
            );
            if tick > 0.0 {
                pen.text(
                    &level(tick),
                    (area.left - 0.5 * font, y),
                    TextFormat::right(muted).sized(TICK_SIZE),
                );
            }
        }
        let titles = [(Metric::Fpr, terms.fpr()), (Metric::Tpr, terms.tpr())];
        self.draw_titles(
            pen,
            titles.map(|(metric, short)| {
                // A synonym follows the comma of a name, and a beginner has not met it yet.
                let name = terms.name(metric).split(',').next().filter(|_| short == terms.short(metric));
                let long = name.unwrap_or(short);
                [long.into(), short.into()]
            }),
        );
    }

    /// Each axis has a long title, and a short one for where that does not fit.
    pub fn draw_titles(&self, pen: &mut Pen, [x, y]: [[String; 2]; 2]) {
        let (area, frame, theme) = (self.grid.area, pen.frame, pen.theme);
        let fitting = |[long, short]: [String; 2], side: f64| {
            let room = side + 2.0 * frame.font;
            if frame.text_width(&long) <= room { long } else { frame.fitted(&short, room) }
        };
        let below = (area.centre().0, area.bottom + 2.3 * frame.font);
        pen.text(&fitting(x, area.width()), below, TextFormat::centred(theme.negative).bold());
        let upright = TextFormat { upright: true, ..TextFormat::centred(theme.positive).bold() };
        pen.text(&fitting(y, area.height()), (area.left - 3.5 * frame.font, area.centre().1), upright);
    }

    pub fn at_step(&self, tally: &Tally, step: usize) -> Point {
        self.grid.at(roc::point(tally, step))
    }

    pub fn curve(&self, tally: &Tally, last: usize) -> Vec<Point> {
        Curve::new(&Roc, tally, &self.grid).map(|curve| curve.outline(last)).unwrap_or_default()
    }

    /// Returns the curve that a sweep has left behind so far.
    pub fn trail(&self, shot: &Shot) -> Vec<Point> {
        let (sweep, step) = (shot.model.sweep, shot.model.step);
        let before = step.saturating_sub(1);
        let head = between(
            self.at_step(sweep, before),
            self.at_step(sweep, step),
            eased(shot.clock.drawn(shot.beat)),
        );
        [self.curve(sweep, before), vec![head]].concat()
    }

    /// Takes some dots' steps in order, and returns their places on the curve. Tied dots share their segment.
    pub fn places(&self, tally: &Tally, steps: &[usize]) -> Vec<Point> {
        let of_tied = |tied: &[usize]| {
            let (from, to, dots) =
                (self.at_step(tally, tied[0] - 1), self.at_step(tally, tied[0]), tied.len());
            (0..dots).map(move |at| between(from, to, (at as f64 + 0.5) / dots as f64))
        };
        steps.chunk_by(|a, b| a == b).flat_map(of_tied).collect()
    }

    /// Returns the radius of a dot on the curve.
    pub fn radius(&self, frame: Frame, shot: &Shot) -> f64 {
        let area = self.grid.area;
        (0.22 * (area.width() + area.height()) / shot.dots.len() as f64)
            .clamp(0.24 * frame.font, 0.65 * frame.font)
    }
}
