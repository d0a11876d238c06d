//! A mark is one appearance of a dot. The marks of all scenes move, look and answer a pointer alike.

use super::dots::Dot;
use crate::charts::kit::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    /// The case is predicted positive.
    Solid,
    Hollow,
    /// The scene has no threshold.
    Tinted,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub dot: Dot,
    pub at: Point,
    pub radius: f64,
    pub fill: Fill,
    pub opacity: f64,
}

/// Starts and ends a movement slowly. A share below 0 or above 1 stays at that end.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Returns one item's progress, where the items of a list start one after another and all end by 1.
pub fn staggered(progress: f64, at: usize, items: usize) -> f64 {
    (2.0 * progress - at as f64 / items as f64).clamp(0.0, 1.0)
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

impl Mark {
    /// Returns the mark on its way to a place. It falls first and then turns, so that it leaves its lane at once.
    pub fn flown(self, to: Point, radius: f64, progress: f64) -> Self {
        let (share, bend) =
            (eased(progress), (self.at.0 + 0.2 * (to.0 - self.at.0), self.at.1 + 0.7 * (to.1 - self.at.1)));
        let at = between(between(self.at, bend, share), between(bend, to, share), share);
        Self { at, radius: self.radius + share * (radius - self.radius), ..self }
    }

    pub fn faded(self, is_faded: bool) -> Self {
        Self { opacity: if is_faded { 0.22 } else { self.opacity }, ..self }
    }

    pub fn draw(&self, pen: &mut Pen) {
        let color = pen.theme.class(self.dot.is_positive).mix(self.opacity);
        match self.fill {
            Fill::Solid => pen.disc(self.at, self.radius, color),
            Fill::Tinted => pen.disc(self.at, self.radius, color.mix(0.8)),
            Fill::Hollow => pen.ring(self.at, self.radius, color, (0.26 * self.radius).max(1.0)),
        }
    }
}

/// Rings each of a dot's marks, and names the dot beside the first.
pub fn draw_pointed(pen: &mut Pen, marks: &[Mark], id: usize, name: &str) {
    let (own, frame, theme) =
        (Vec::from_iter(marks.iter().filter(|mark| mark.dot.id == id)), pen.frame, pen.theme);
    let Some(first) = own.first() else { return };
    for mark in &own {
        pen.ring(mark.at, mark.radius + pen.weight(4.0), theme.ink, pen.weight(2.0));
    }
    let name = frame.fitted(name, frame.width - frame.font);
    let half = frame.text_width(&name) / 2.0 + 0.3 * frame.font;
    let at = (first.at.0.min(frame.width - half).max(half), first.at.1 + first.radius + 1.3 * frame.font);
    pen.rectangle(Area::around(at, 2.0 * half, 1.5 * frame.font), theme.ink);
    pen.text(&name, at, TextFormat::centred(theme.paper));
}

/// Returns the dot whose mark is nearest to a place, if it is within a finger's reach.
pub fn dot_at(marks: &[Mark], (x, y): Point) -> Option<usize> {
    let gap = |mark: &Mark| (mark.at.0 - x).hypot(mark.at.1 - y) - mark.radius;
    marks
        .iter()
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        .filter(|mark| gap(mark) < 8.0)
        .map(|mark| mark.dot.id)
}
