//! The confusion matrix of a scene holds the dots themselves.

use super::animation::Shot;
use super::dots::Dot;
use crate::charts::kit::prelude::*;
use crate::views::marking::CELLS;

/// Returns the centres of some dots in rows from the top left, and their radius. The area would hold `room` dots.
pub fn packed(area: Area, room: usize, largest: f64) -> (impl Fn(usize) -> Point, f64) {
    let columns = move |pitch: f64| ((area.width() / pitch) as usize).max(1);
    let pitches = std::iter::successors(Some(2.4 * largest), |pitch| Some(pitch * 0.95));
    let fits = |&pitch: &f64| room.div_ceil(columns(pitch)) as f64 * pitch <= area.height();
    let pitch = pitches.take(60).find(fits).unwrap_or(1.0);
    let centre = move |at: usize| {
        let (column, row) = (at % columns(pitch), at / columns(pitch));
        (area.left + (column as f64 + 0.5) * pitch, area.top + (row as f64 + 0.5) * pitch)
    };
    (centre, pitch / 2.4)
}

/// The cells are numbered as in a `Confusion`: TP, FN, FP and TN.
pub struct Matrix {
    area: Area,
    cells: [Area; 4],
    font: f64,
}

impl Matrix {
    pub fn new(frame: Frame, shot: &Shot, area: Area) -> Self {
        let grid = shot.scene.settings.matrix.grid(&shot.scene.evaluation.summary, shot.model.sweep.lower());
        let (area, gap) = (Area { top: area.top + 1.4 * frame.font, ..area }, 0.3 * frame.font);
        let cells = CELLS.map(|(id, ..)| {
            let at = grid.cells.as_flattened().iter().position(|&cell| cell == id).unwrap_or(0);
            let share = ((at % 2) as f64 / 2.0 + 0.25, (at / 2) as f64 / 2.0 + 0.25);
            let centre = (area.left + share.0 * area.width(), area.top + share.1 * area.height());
            Area::around(centre, area.width() / 2.0 - gap, area.height() / 2.0 - gap)
        });
        Self { area, cells, font: frame.font }
    }

    pub fn dots(shot: &Shot, cell: usize) -> Vec<Dot> {
        shot.of_class(cell < 2)
            .filter(|dot| (dot.step <= shot.model.step) == cell.is_multiple_of(2))
            .collect()
    }

    /// Returns the part of a cell that lies below its heading.
    pub fn inside(&self, cell: usize) -> Area {
        let (Area { left, top, right, bottom }, pad) = (self.cells[cell], 0.35 * self.font);
        Area { left: left + pad, top: top + 1.7 * self.font, right: right - pad, bottom: bottom - pad / 2.0 }
    }

    /// Draws each cell with its count, if that is known yet.
    pub fn draw(&self, pen: &mut Pen, shot: &Shot, counts: [Option<f64>; 4], are_faded: [bool; 4]) {
        let (frame, theme) = (pen.frame, pen.theme);
        // The columns are headed by whatever the cells of a column share.
        let is_by_prediction = self.cells[0].left == self.cells[2].left;
        for (cell, is_positive) in [(0, true), (3, false)] {
            let (noun, area) = (shot.noun(is_positive), self.cells[cell]);
            let heading = if is_by_prediction { format!("predicted {noun}") } else { noun.into() };
            let size = (area.width() / frame.text_width(&heading)).clamp(0.8, 1.0);
            let at = (area.centre().0, self.area.top - 0.55 * frame.font);
            pen.text(
                &frame.fitted(&heading, area.width() / size + 1.0),
                at,
                TextFormat::centred(theme.muted).sized(size),
            );
        }
        let has_words = frame.text_width("000 false negatives (FN)") * 0.93 < self.cells[0].width();
        for (cell, (id, name, _)) in CELLS.into_iter().enumerate() {
            let area = self.cells[cell];
            let color = if are_faded[cell] { theme.muted } else { theme.class(cell < 2) };
            pen.rectangle(
                area,
                color.mix(if cell.is_multiple_of(2) && !are_faded[cell] { 0.16 } else { 0.06 }),
            );
            let name = if counts[cell] == Some(1.0) { name.trim_end_matches('s') } else { name };
            let number = counts[cell].map(|rows| count(rows) + " ").unwrap_or_default();
            let long = format!("{number}{name} ({})", id.to_uppercase());
            let is_long = has_words && 0.93 * frame.text_width(&long) < area.width();
            let text = if is_long { long } else { number + &id.to_uppercase() };
            pen.text(
                &text,
                (area.left + 0.5 * frame.font, area.top + 0.95 * frame.font),
                TextFormat::left(color).bold(),
            );
        }
    }
}
