use rand::seq::SliceRandom;

use super::kit::prelude::*;
use crate::stats::random::stream;

pub struct Deal;

const FOLDS: usize = 5;

/// The first beat deals the dots, and each later one tests a fold.
fn tested(shot: &Shot) -> Option<usize> {
    (shot.beat.ceil() as usize).checked_sub(2)
}

impl Animation for Deal {
    const TITLE: &str = "Folds of a cross-validation";
    const ABOUT: &str =
        "The dots of each class are shuffled and dealt into five folds. Each fold in turn is the test set.";
    const THRESHOLD: Thresholding = Thresholding::Unused;
    const BEATS: usize = 1 + FOLDS;
    const SECONDS_PER_BEAT: f64 = 1.6;
    const OF_SAMPLE: &str = "All rows would be dealt in the same way.";

    fn draw_base(pen: &mut Pen, shot: &Shot) {
        Lanes::new(pen.frame, shot).draw(pen);
    }

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, theme, lanes) = (pen.frame, pen.theme, Lanes::new(pen.frame, shot));
        let (rest, font) = (Lanes::rest(frame), frame.font);
        let (width, lift) = (rest.width() / FOLDS as f64, (0.12 * rest.height()).min(2.5 * font));
        let boxes: [Area; FOLDS] = std::array::from_fn(|fold| {
            // A fold rises as its beat starts, and sinks as the next one does.
            let [up, down] = [1.0, 2.0].map(|beat| eased(3.0 * (shot.beat - fold as f64 - beat)));
            let height = (rest.height() - lift).min(3.2 * width);
            let centre = ((fold as f64 + 0.5) * width, rest.top + height / 2.0 + lift * (1.0 - up + down));
            let (area, is_tested) =
                (Area::around(centre, width - 0.4 * font, height), tested(shot) == Some(fold));
            let color = if is_tested { theme.model(0) } else { theme.muted };
            pen.rectangle(area, color.mix(if is_tested { 0.18 } else { 0.08 }));
            pen.text(
                &format!("Fold {}", fold + 1),
                (centre.0, area.top + font),
                TextFormat::centred(theme.ink).bold(),
            );
            if tested(shot).is_some() {
                let role = if is_tested { "test" } else { "training" };
                pen.text(role, (centre.0, area.top + 2.2 * font), TextFormat::centred(color).bold());
            }
            Area {
                left: area.left + 0.4 * font,
                top: area.top + 3.1 * font,
                right: area.right - 0.4 * font,
                ..area
            }
        });
        let mut deck = shot.dots.clone();
        deck.shuffle(&mut stream(shot.scene.settings.seed, 1));
        deck.sort_by_key(|dot| !dot.is_positive);
        let (places, mut marks) =
            (boxes.map(|area| packed(area, deck.len().div_ceil(FOLDS), 1.6 * font)), lanes.marks(None));
        for (at, dot) in deck.iter().enumerate() {
            let ((place, radius), progress) = (&places[at % FOLDS], staggered(shot.beat, at, deck.len()));
            if progress > 0.0 {
                marks.push(marks[dot.id].flown(place(at / FOLDS), *radius, progress));
            }
            marks[dot.id] = marks[dot.id].faded(tested(shot).is_some_and(|fold| fold != at % FOLDS));
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        match tested(shot) {
            None => format!("Each class is shuffled, and dealt into {FOLDS} folds"),
            Some(fold) => {
                format!("Round {0}: test on fold {0}, and train on the other {1}", fold + 1, FOLDS - 1)
            }
        }
    }
}
