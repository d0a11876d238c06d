use super::kit::prelude::*;
use crate::views::marking::CELLS;
use crate::views::metric::describe;

pub struct Sort;

impl Animation for Sort {
    const TITLE: &str = "The cases in the confusion matrix";
    const ABOUT: &str = "The threshold splits the dots of each class, and they move into the four cells of the confusion matrix.";
    const THRESHOLD: Thresholding = Thresholding::ByUser;
    const BEATS: usize = 4;

    fn draw_base(pen: &mut Pen, shot: &Shot) {
        Lanes::new(pen.frame, shot).draw(pen);
    }

    fn draw(pen: &mut Pen, shot: &Shot) -> Vec<Mark> {
        let (frame, model, lanes) = (pen.frame, shot.model, Lanes::new(pen.frame, shot));
        lanes.draw_threshold(pen, 0.0);
        let rest = Lanes::rest(frame);
        let width = rest.width().min(2.6 * rest.height());
        let matrix = Matrix::new(frame, shot, Area::around(rest.centre(), width, rest.height()));
        let used = shot
            .scene
            .moment
            .marks
            .map(|metric| describe(shot.scene.context, &model, metric).uses.into_array());
        let are_faded = used.map_or([false; 4], |used| used.map(|is_used| !is_used));
        let counts = model.confusion.into_array();
        matrix.draw(
            pen,
            shot,
            std::array::from_fn(|cell| (shot.beat >= cell as f64 + 1.0).then_some(counts[cell])),
            are_faded,
        );
        // Every cell has room for the larger class, so that the dots keep their size as the threshold moves.
        let room = shot.of_class(true).count().max(shot.of_class(false).count());
        let mut marks = lanes.marks(Some(model.step));
        for (cell, is_faded) in are_faded.into_iter().enumerate() {
            let (dots, (place, radius)) =
                (Matrix::dots(shot, cell), packed(matrix.inside(cell), room, 1.5 * frame.font));
            for (at, dot) in dots.iter().enumerate() {
                let progress = staggered(shot.beat - cell as f64, at, dots.len());
                if progress > 0.0 {
                    marks.push(marks[dot.id].flown(place(at), radius, progress).faded(is_faded));
                }
            }
        }
        marks
    }

    fn caption(shot: &Shot) -> String {
        let counts = shot.model.confusion.into_array().map(count);
        if shot.is_at_end() {
            return Vec::from_iter(
                CELLS.iter().zip(counts).map(|((_, name, _), rows)| format!("{rows} {name}")),
            )
            .join(", ");
        }
        let Some(cell) = (shot.beat.ceil() as usize).checked_sub(1) else {
            return format!(
                "Solid dots are predicted {}, and hollow ones {}",
                shot.noun(true),
                shot.noun(false)
            );
        };
        let (truth, prediction) = (shot.noun(cell < 2), shot.noun(cell.is_multiple_of(2)));
        format!("The {}: {truth}, and predicted {prediction}", CELLS[cell].1)
    }
}
