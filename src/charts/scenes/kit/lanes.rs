//! Every scene has the score axis, with a lane of dots for each class. The dots fly from there.

use super::animation::Shot;
use super::dots::Dot;
use super::marks::{Fill, Mark, eased};
use crate::charts::kit::grid::TICK_SIZE;
use crate::charts::kit::lanes::{draw_ticks, levels};
use crate::charts::kit::prelude::*;
use crate::model::score_axis::{Scale, ScoreAxis};
use crate::model::threshold::{NO_THRESHOLD, shown_at};

/// The class names take this many font sizes. www/panels/scene/scene.css lines the slider up with what remains.
const GUTTER: f64 = 5.0;

pub struct Lanes<'a> {
    shot: &'a Shot<'a>,
    axis: ScoreAxis<'a>,
    area: Area,
    places: Vec<Point>,
    radius: f64,
}

impl<'a> Lanes<'a> {
    pub fn usual_area(frame: Frame) -> Area {
        let (top, height) =
            (1.4 * frame.font, (0.19 * frame.height).clamp(3.0 * frame.font, 9.0 * frame.font));
        Area { left: GUTTER * frame.font, top, right: frame.width - frame.font, bottom: top + height }
    }

    /// Returns the part of the frame that the lanes leave free.
    pub fn rest(frame: Frame) -> Area {
        let top =
            Self::usual_area(frame).bottom + (0.07 * frame.height).clamp(2.0 * frame.font, 3.0 * frame.font);
        Area { left: 0.0, top, right: frame.width, bottom: frame.height.max(top + 1.0) }
    }

    pub fn new(frame: Frame, shot: &'a Shot<'a>) -> Self {
        Self::within(frame, shot, Self::usual_area(frame))
    }

    pub fn within(frame: Frame, shot: &'a Shot<'a>, area: Area) -> Self {
        let axis = ScoreAxis::new(shot.model.sweep, shot.scene.settings.scale);
        let mut lanes = Self { shot, axis, area, places: Vec::new(), radius: 0.0 };
        let xs = Vec::from_iter(shot.dots.iter().map(|dot| lanes.x_of(dot.step)));
        let stacked = |is: bool, radius: f64| {
            Vec::from_iter(levels(shot.of_class(is).map(|dot| xs[dot.id]), 2.0 * radius))
        };
        let depth = |levels: &[usize]| levels.iter().max().map_or(1.0, |&level| level as f64 + 1.0);
        let (height, least) = (0.47 * area.height(), 0.22 * frame.font);
        let radii = std::iter::successors(
            Some((0.8 * frame.font).max((0.07 * area.height()).min(0.022 * area.width()))),
            |radius| Some(radius * 0.9),
        );
        let fits = |&radius: &f64| {
            [true, false].iter().all(|&is| 1.8 * radius * depth(&stacked(is, radius)) <= height)
        };
        lanes.radius = radii.take_while(|&radius| radius > least).find(fits).unwrap_or(least);
        lanes.places = vec![(0.0, 0.0); xs.len()];
        for is_positive in [true, false] {
            let levels = stacked(is_positive, lanes.radius);
            // Where there are few scores, a tall stack of tied dots becomes several columns around its score.
            let rows = if shot.clock.is_stepwise() {
                (height / (1.8 * lanes.radius)).floor().clamp(1.0, depth(&levels))
            } else {
                depth(&levels)
            };
            let pitch = (2.0 * lanes.radius).min(height / rows);
            let floor = lanes.middle(is_positive) + pitch * (rows - 1.0) / 2.0;
            for (dot, &level) in shot.of_class(is_positive).zip(&levels) {
                let (column, row) = (level / rows as usize, level % rows as usize);
                let aside = column.div_ceil(2) as f64
                    * if column.is_multiple_of(2) { 2.0 } else { -2.0 }
                    * lanes.radius;
                lanes.places[dot.id] =
                    ((xs[dot.id] + aside).min(area.right).max(area.left), floor - row as f64 * pitch);
            }
        }
        lanes
    }

    fn x(&self, position: f64) -> f64 {
        self.area.left + position * self.area.width()
    }

    fn x_of(&self, step: usize) -> f64 {
        self.x(self.axis.of_step(step))
    }

    pub fn step_at(&self, x: f64) -> usize {
        self.axis.nearest((x - self.area.left) / self.area.width())
    }

    fn middle(&self, is_positive: bool) -> f64 {
        self.area.top + self.area.height() * if is_positive { 0.25 } else { 0.75 }
    }

    /// Returns a dot in its lane. It is solid if it is predicted positive at the step.
    pub fn mark(&self, dot: Dot, step: Option<usize>) -> Mark {
        let fill =
            step.map_or(Fill::Tinted, |step| if dot.step <= step { Fill::Solid } else { Fill::Hollow });
        Mark { dot, at: self.places[dot.id], radius: self.radius, fill, opacity: 1.0 }
    }

    pub fn marks(&self, step: Option<usize>) -> Vec<Mark> {
        self.shot.dots.iter().map(|&dot| self.mark(dot, step)).collect()
    }

    pub fn draw(&self, pen: &mut Pen) {
        let (frame, area) = (pen.frame, self.area);
        let room = area.left - 0.4 * frame.font;
        let names = [true, false].map(|is_positive| self.shot.noun(is_positive));
        // A name that is cut to a few letters would say less than the usual one.
        let names = if 0.8 * frame.widest(names) <= room { names } else { ["positive", "negative"] };
        let size = (0.97 * room / frame.widest(names)).min(1.0);
        for (name, is_positive) in names.into_iter().zip([true, false]) {
            let how = TextFormat::right(pen.theme.class(is_positive)).bold().sized(size);
            pen.text(name, (room, self.middle(is_positive)), how);
        }
        for y in [area.centre().1, area.bottom] {
            pen.rule((area.left, y), (area.right, y), pen.theme.axis(), 1.0);
        }
        pen.text(
            if self.axis.scale == Scale::Rank { "by rank" } else { "score" },
            (room - 0.6 * frame.font, area.bottom + 1.1 * frame.font),
            TextFormat::right(pen.theme.muted).sized(TICK_SIZE),
        );
        draw_ticks(pen, area, &self.axis, self.shot.model.sweep);
    }

    /// Draws the user's threshold, which a sweep has moved this share of the way to the next score.
    pub fn draw_threshold(&self, pen: &mut Pen, glide: f64) {
        let model = self.shot.model;
        let (own, next) = (
            self.x(self.axis.of_threshold(model.threshold)),
            self.x_of((model.step + 1).min(model.sweep.last())),
        );
        self.draw_line(pen, own + eased(glide) * (next - own), &model.threshold_text());
    }

    pub fn draw_threshold_at(&self, pen: &mut Pen, step: usize) {
        self.draw_line(pen, self.x_of(step), &shown_at(self.shot.model.sweep, step));
    }

    fn draw_line(&self, pen: &mut Pen, x: f64, value: &str) {
        let (frame, area, ink) = (pen.frame, self.area, pen.theme.ink);
        let predicted =
            if self.shot.model.sweep.lower() { Area { right: x, ..area } } else { Area { left: x, ..area } };
        pen.rectangle(predicted, ink.mix(0.05));
        pen.rule((x, area.top), (x, area.bottom), ink, pen.weight(2.0));
        let is_none = value == NO_THRESHOLD;
        let text = if is_none { "Threshold".into() } else { format!("Threshold {value}") };
        let half = 0.52 * frame.text_width(&text);
        pen.text(
            &text,
            (x.min(frame.width - half).max(half), area.top - 0.7 * frame.font),
            TextFormat::centred(ink).bold(),
        );
    }
}
