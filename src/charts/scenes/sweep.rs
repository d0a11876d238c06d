use super::kit::prelude::*;
use crate::views::lesson_variables::last_move;

pub struct Sweeping;

impl Animation for Sweeping {
    const TITLE: &str = "The threshold sweeps out the ROC curve";
    const ABOUT: &str = "As the threshold passes a dot, the curve goes up for a positive, right for a negative, and diagonally for a tie.";
    const THRESHOLD: Thresholding = Thresholding::ByTime;
    const SECONDS_PER_BEAT: f64 = 0.75;

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (lanes, plot, model) = (Lanes::new(pen.frame, shot), Plot::below_lanes(pen.frame), shot.model);
        lanes.draw_threshold(pen, shot.clock.glide(shot.beat));
        draw_sketch(pen, &plot, &shot.scene.moment.sketch);
        let trail = plot.trail(shot);
        pen.path(&trail, pen.theme.ink, pen.weight(2.2), None);
        pen.disc(trail[trail.len() - 1], pen.weight(3.5), pen.theme.ink);
        let (mut marks, radius) = (lanes.marks(Some(model.step)), plot.radius(pen.frame, shot));
        let steps = Vec::from_iter(shot.dots.iter().map(|dot| dot.step));
        for (dot, place) in shot.dots.iter().zip(plot.places(model.sweep, &steps)) {
            if dot.step <= model.step {
                marks.push(marks[dot.id].flown(place, radius, shot.clock.flight(shot.beat, dot.step)));
            }
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        let (model, terms) = (shot.model, shot.scene.settings.terms);
        let last = last_move(&shot.scene.evaluation.summary, model.sweep, model.step);
        let rates = format!(
            "{} {}, {} {}",
            terms.tpr(),
            model.text(Metric::Tpr),
            terms.fpr(),
            model.text(Metric::Fpr)
        );
        match (model.step, shot.clock.is_stepwise()) {
            (0, _) => last,
            (_, true) => format!("{last}. {rates}"),
            (_, false) => format!("Threshold {}: {rates}", model.threshold_text()),
        }
    }
}

fn draw_sketch(pen: &mut Pen, plot: &Plot, sketch: &[(f64, f64)]) {
    let (line, color) = (Vec::from_iter(sketch.iter().map(|&point| plot.grid.at(point))), pen.theme.model(0));
    pen.path(&line, color.mix(0.45), pen.weight(3.0), None);
    if let [_, .., (x, y)] = line[..] {
        let (area, font) = (plot.grid.area, pen.frame.font);
        let at = ((x + 0.5 * font).min(area.right - 5.8 * font), (y + 1.3 * font).min(area.bottom - font));
        pen.text("your sketch", at, TextFormat::left(color));
    }
}
