//! An animation says how one scene looks at a time. This module makes a chart of it.

use super::clock::Clock;
use super::dots::{Dot, dots};
use super::lanes::Lanes;
use super::marks::{self, Mark};
use super::plot::Plot;
use crate::charts::kit::motion::{Motion, Timeline};
use crate::charts::kit::pen::{Shape, Surface};
use crate::charts::kit::prelude::*;
use crate::model::threshold::shown_at;

/// A screen reader gets each dot's score, up to this many dots.
const MOST_LISTED: usize = 30;
const MOST_SECONDS: f64 = 14.0;

#[derive(PartialEq)]
pub enum Thresholding {
    Unused,
    ByUser,
    /// The time moves the threshold through all the scores, and their number sets the beats.
    ByTime,
}

pub trait Animation {
    const TITLE: &str;
    /// This sentence tells a screen reader what moves.
    const ABOUT: &str;
    const THRESHOLD: Thresholding;
    const BEATS: usize = 0;
    const SECONDS_PER_BEAT: f64 = 1.2;
    const MOST_DOTS: usize = 200;
    /// This sentence says what the numbers are about, where the dots are only a sample.
    const OF_SAMPLE: &str = "The numbers are those of all rows.";

    /// Draws what neither the time nor the threshold changes.
    fn draw_base(pen: &mut Pen, shot: &Shot) {
        Lanes::new(pen.frame, shot).draw(pen);
        Plot::below_lanes(pen.frame).draw_axes(pen, shot);
    }

    /// Draws the rest apart from the dots, and returns their marks.
    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark>;

    /// Says in one line what is happening.
    fn caption(shot: &Shot) -> String;

    fn variables(_: &Shot) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// A shot holds all that one frame is drawn from.
pub struct Shot<'a> {
    pub scene: Scene<'a>,
    pub model: ModelAtThreshold<'a>,
    pub dots: Vec<Dot>,
    pub clock: Clock,
    pub beats: usize,
    /// This is the time, counted in beats.
    pub beat: f64,
}

impl<'a> Shot<'a> {
    fn new<A: Animation>(scene: Scene<'a>) -> Self {
        let model = scene.selected();
        let (clock, is_sweep) = (Clock::new(model.sweep), A::THRESHOLD == Thresholding::ByTime);
        let beats = if is_sweep { clock.beats() } else { A::BEATS }.max(1);
        let mut beat = in_beats(scene.moment.time, beats);
        if is_sweep && clock.step_at(beat) != model.step {
            beat = clock.beat_of(model.step);
        }
        Self { scene, model, dots: dots(model, A::MOST_DOTS, scene.settings.seed), clock, beats, beat }
    }

    pub fn is_at_end(&self) -> bool {
        self.beat >= self.beats as f64
    }

    /// Returns how much of the current beat has passed. At a whole beat, that is all of the one before.
    pub fn progress(&self) -> f64 {
        self.beat + 1.0 - self.beat.ceil()
    }

    pub fn noun(&self, is_positive: bool) -> &str {
        let summary = &self.scene.evaluation.summary;
        if is_positive { &summary.positive_noun } else { &summary.negative_noun }
    }

    pub fn of_class(&self, is_positive: bool) -> impl Iterator<Item = Dot> + Clone {
        self.dots.iter().copied().filter(move |dot| dot.is_positive == is_positive)
    }

    pub fn is_sample(&self) -> bool {
        self.model.summary.has_weights || self.model.confusion.total() > self.dots.len() as f64
    }

    fn score(&self, dot: Dot) -> String {
        shown_at(self.model.sweep, dot.step)
    }
}

/// A time that is a whole beat but for a rounding error becomes that beat.
fn in_beats(time: f64, beats: usize) -> f64 {
    let beat = if time > 0.0 { time.min(1.0) * beats as f64 } else { 0.0 };
    if (beat - beat.round()).abs() < 1e-12 { beat.round() } else { beat }
}

pub const fn definition<A: Animation>() -> Definition {
    Definition {
        overlay: draw::<A>,
        hit: |frame, scene, (x, y), is_dragging| {
            let is_on_lanes = is_dragging || y < Lanes::usual_area(frame).bottom;
            (A::THRESHOLD != Thresholding::Unused && is_on_lanes).then(|| {
                let step = Lanes::new(frame, &Shot::new::<A>(scene)).step_at(x);
                Hit { model: scene.settings.selected, step, is_held: false }
            })
        },
        grid: Some(|frame, _| Plot::below_lanes(frame).grid),
        describe: describe::<A>,
        has_axes: false,
        motion: Some(Motion {
            timeline: timeline::<A>,
            step_at: |scene, time| {
                let clock = Clock::new(scene.selected().sweep);
                (A::THRESHOLD == Thresholding::ByTime).then(|| clock.step_at(in_beats(time, clock.beats())))
            },
            dot_at: |frame, scene, at| {
                let shot = Some(Shot::new::<A>(scene)).filter(|shot| !shot.dots.is_empty())?;
                marks::dot_at(&A::draw(&mut Pen::new(&mut Unseen, frame), &shot), at)
            },
        }),
        ..Definition::wide(A::TITLE, |pen, scene| match scene.selected().sweep.both_classes() {
            Ok(_) => A::draw_base(pen, &Shot::new::<A>(scene)),
            Err(reason) => Plot::below_lanes(pen.frame).grid.explain_empty(pen, reason.0),
        })
    }
}

/// A scene is drawn on this surface to find where its dots are.
struct Unseen;

impl Surface for Unseen {
    fn put(&mut self, _: Shape) {}
}

fn draw<A: Animation>(pen: &mut Pen, scene: Scene) {
    let shot = Shot::new::<A>(scene);
    if shot.dots.is_empty() {
        return;
    }
    let marks = A::draw(pen, &shot);
    marks.iter().for_each(|mark| mark.draw(pen));
    if let Some(&dot) = scene.moment.pointed.and_then(|id| shot.dots.get(id)) {
        let name = format!("{}, score {}", shot.noun(dot.is_positive), shot.score(dot));
        marks::draw_pointed(pen, &marks, dot.id, &name);
    }
}

fn caption<A: Animation>(shot: &Shot) -> String {
    shot.model
        .sweep
        .both_classes()
        .map_or_else(|why| format!("Nothing moves, because {}", why.0), |_| A::caption(shot))
}

fn timeline<A: Animation>(scene: Scene) -> Timeline {
    let shot = Shot::new::<A>(scene);
    let has_dots = !shot.dots.is_empty();
    let note = || {
        let [positives, negatives] =
            [true, false].map(|is| format!("{} {}", shot.of_class(is).count(), shot.noun(is)));
        let how = if shot.model.summary.has_weights { ", drawn by weight" } else { "" };
        format!("The dots are a seeded sample of {positives} and {negatives} cases{how}. {}", A::OF_SAMPLE)
    };
    Timeline {
        time: shot.beat / shot.beats as f64,
        beats: shot.beats,
        seconds: (shot.beats as f64 * A::SECONDS_PER_BEAT).min(MOST_SECONDS),
        caption: caption::<A>(&shot),
        note: (has_dots && shot.is_sample()).then(note),
        variables: if has_dots { A::variables(&shot) } else { Vec::new() },
        has_slider: A::THRESHOLD == Thresholding::ByUser,
    }
}

fn describe<A: Animation>(scene: Scene) -> String {
    let shot = Shot::new::<A>(scene);
    let scores =
        [true, false].into_iter().filter(|_| (1..=MOST_LISTED).contains(&shot.dots.len())).map(|is| {
            let scores = Vec::from_iter(shot.of_class(is).map(|dot| shot.score(dot)));
            format!(" Scores of {}: {}.", shot.noun(is), scores.join(", "))
        });
    format!("{} {}.{}", A::ABOUT, caption::<A>(&shot), String::from_iter(scores))
}
