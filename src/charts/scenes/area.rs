use super::kit::prelude::*;
use crate::views::lesson_variables::pairs_so_far;

pub struct PairGrid;

impl Animation for PairGrid {
    const TITLE: &str = "The area counts pairs";
    const ABOUT: &str = "Each positive gets a row, and each negative a column. A square is shaded if its positive comes first.";
    const THRESHOLD: Thresholding = Thresholding::ByTime;
    const SECONDS_PER_BEAT: f64 = 0.6;

    fn draw_base(pen: &mut Pen, shot: &Shot) {
        Lanes::new(pen.frame, shot).draw(pen);
        let plot = Plot::below_lanes(pen.frame);
        pen.rectangle(plot.grid.area, pen.theme.muted.mix(0.1));
        let titles = [(false, "column"), (true, "row")];
        plot.draw_titles(
            pen,
            titles.map(|(is, line)| {
                [format!("A {line} for each {} case", shot.noun(is)), shot.noun(is).into()]
            }),
        );
    }

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, theme, model) = (pen.frame, pen.theme, shot.model);
        let (lanes, plot) = (Lanes::new(frame, shot), Plot::below_lanes(frame));
        lanes.draw_threshold(pen, shot.clock.glide(shot.beat));
        let (area, trail) = (plot.grid.area, plot.trail(shot));
        let head = trail[trail.len() - 1];
        pen.polygon(&[&trail[..], &[(head.0, area.bottom)]].concat(), theme.model(0).mix(0.35));
        if let Some(squares) = Plot::squares(shot) {
            plot.draw_lines(pen, squares, theme.paper);
        }
        let [across, up] = [(area.width(), false), (area.height(), true)]
            .map(|(side, is)| side / shot.of_class(is).count() as f64);
        let band = |dot: Dot| {
            let (x, y) = plot.grid.at((dot.share, dot.share));
            if dot.is_positive {
                Area::around((area.centre().0, y), area.width(), up)
            } else {
                Area::around((x, area.centre().1), across, area.height())
            }
        };
        if let Some(&dot) = shot.scene.moment.pointed.and_then(|id| shot.dots.get(id)) {
            pen.rectangle(band(dot), theme.class(dot.is_positive).mix(0.3));
        }
        pen.path(&trail, theme.ink, pen.weight(2.2), None);
        let radius = (0.42 * across.min(up)).clamp(0.2 * frame.font, 0.6 * frame.font);
        let mut marks = lanes.marks(Some(model.step));
        for &dot in shot.dots.iter().filter(|dot| dot.step <= model.step) {
            let ((x, y), gap) = (band(dot).centre(), 0.95 * frame.font);
            let place = if dot.is_positive { (area.left - gap, y) } else { (x, area.bottom + gap) };
            marks.push(marks[dot.id].flown(place, radius, shot.clock.flight(shot.beat, dot.step)));
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        pairs_so_far(shot.model).1
    }
}
