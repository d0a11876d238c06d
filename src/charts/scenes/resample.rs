use super::kit::prelude::*;
use crate::stats::random::{each_of, stream};
use crate::stats::roc;
use crate::stats::tally::Tally;
use crate::text::numbers::range;

pub struct Resample;

/// A bootstrap sample has as many dots of each class as the original, drawn with replacement.
struct Sample {
    /// The dots are in the order of their steps, and may repeat.
    dots: Vec<Dot>,
    /// Each dot has its step in the sample's own tally.
    steps: Vec<usize>,
    tally: Tally,
}

impl Sample {
    fn of(mut dots: Vec<Dot>) -> Self {
        dots.sort_by_key(|dot| dot.id);
        let (mut counts, mut steps) = (Vec::new(), Vec::new());
        for tied in dots.chunk_by(|a, b| a.step == b.step) {
            counts
                .push([false, true].map(|is| tied.iter().filter(|dot| dot.is_positive == is).count() as u32));
            steps.resize(steps.len() + tied.len(), counts.len());
        }
        Self { dots, steps, tally: Tally::of_counts(counts) }
    }

    fn auc(&self) -> f64 {
        roc::auc(&self.tally).unwrap_or(0.5)
    }
}

/// Each beat draws one sample. Returns those that have begun.
fn samples(shot: &Shot) -> Vec<Sample> {
    let classes = [true, false].map(|is| Vec::from_iter(shot.of_class(is)));
    let sample = |number: u32| {
        let (mut random, mut drawn) = (stream(shot.scene.settings.seed, number), Vec::new());
        classes.iter().for_each(|class| each_of(&mut random, class.len(), |at| drawn.push(class[at])));
        Sample::of(drawn)
    };
    (1..=shot.beat.ceil() as u32).map(sample).collect()
}

fn span(samples: &[Sample]) -> String {
    range([f64::min, f64::max].map(|pick| samples.iter().map(Sample::auc).fold(f64::NAN, pick)), decimal)
}

impl Animation for Resample {
    const TITLE: &str = "Bootstrap samples";
    const ABOUT: &str =
        "The dots are drawn again with replacement, and each such sample gives another ROC curve.";
    const THRESHOLD: Thresholding = Thresholding::Unused;
    const BEATS: usize = 10;
    const OF_SAMPLE: &str = "Only these are resampled, so the curves vary more than those of all rows would.";

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, theme, samples) = (pen.frame, pen.theme, samples(shot));
        let (lanes, plot, original) =
            (Lanes::new(frame, shot), Plot::below_lanes(frame), Sample::of(shot.dots.clone()));
        // The dots fly during the first part of a beat, so that the new curve can be seen for the rest.
        let progress = 1.6 * shot.progress();
        let curve = |sample: &Sample| plot.curve(&sample.tally, sample.tally.last());
        for earlier in samples.iter().rev().skip(1) {
            pen.path(&curve(earlier), theme.model(0).mix(0.3), pen.weight(1.5), None);
        }
        pen.path(&curve(&original), theme.ink, pen.weight(2.2), None);
        if let Some(newest) = samples.last() {
            pen.path(&curve(newest), theme.model(0).mix(eased(progress)), pen.weight(2.6), None);
        }
        let (shown, mut marks) = (samples.last().unwrap_or(&original), lanes.marks(None));
        let radius = plot.radius(frame, shot);
        for (dot, place) in shown.dots.iter().zip(plot.places(&shown.tally, &shown.steps)) {
            marks.push(Mark { fill: Fill::Solid, ..marks[dot.id] }.flown(place, 0.8 * radius, progress));
        }
        for mark in &mut marks[..shot.dots.len()] {
            let copies = shown.dots.iter().filter(|dot| dot.id == mark.dot.id).count();
            *mark = mark.faded(copies == 0);
            if copies > 1 && shot.dots.len() <= 30 {
                let at = (mark.at.0 + mark.radius, mark.at.1 - mark.radius);
                pen.text(&copies.to_string(), at, TextFormat::left(theme.ink).sized(0.85).bold());
            }
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        let samples = samples(shot);
        match samples.last() {
            None => format!("The original dots: AUC {}", decimal(Sample::of(shot.dots.clone()).auc())),
            Some(_) if shot.is_at_end() => {
                format!("{} bootstrap samples: AUC {}", samples.len(), span(&samples))
            }
            Some(newest) => {
                format!("Sample {}: AUC {}. Faded dots were not drawn", samples.len(), decimal(newest.auc()))
            }
        }
    }

    fn variables(shot: &Shot) -> Vec<(String, String)> {
        let samples = Some(samples(shot)).filter(|samples| !samples.is_empty());
        vec![("auc_range".into(), span(&samples.unwrap_or_else(|| vec![Sample::of(shot.dots.clone())])))]
    }
}
