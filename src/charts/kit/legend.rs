//! A legend stands below the axes, in columns, so that it never covers a curve.

use super::pen::{Frame, Pen, Point, TextFormat};
use super::scene::Scene;
use super::theme::Theme;
use crate::model::context::ModelAtThreshold;

/// These sizes are in font sizes.
const KEY_WIDTH: f64 = 2.1;
const LINE: f64 = 1.3;

pub struct Entry {
    pub style: usize,
    pub name: String,
    pub value: String,
}

impl Entry {
    pub fn of(scene: Scene, model: &ModelAtThreshold, value: String) -> Self {
        Self { style: model.style, name: scene.legend_name(model.index), value }
    }
}

pub struct Legend {
    columns: usize,
    rows: usize,
    column_width: f64,
    /// The chart itself has this frame.
    pub above: Frame,
}

pub fn key(pen: &mut Pen, (x, y): Point, style: usize) {
    let (font, color) = (pen.frame.font, pen.theme.model(style));
    pen.path(&[(x, y), (x + 1.6 * font, y)], color, pen.weight(2.3), Theme::dashes(style));
}

impl Legend {
    /// The layout takes a sample in place of the values, because it is needed on every move of the slider.
    pub fn new(frame: Frame, names: impl IntoIterator<Item: AsRef<str>>, sample_value: &str) -> Self {
        let names = Vec::from_iter(names);
        let wanted = (KEY_WIDTH + 1.2) * frame.font + frame.widest(&names) + frame.text_width(sample_value);
        let column_width = wanted.min(frame.width - frame.font);
        let columns = (((frame.width - frame.font) / column_width) as usize).clamp(1, names.len().max(1));
        let most_rows = (0.3 * frame.height / (LINE * frame.font)).max(2.0) as usize;
        let rows = names.len().div_ceil(columns).min(most_rows);
        let above = Frame { height: frame.height - (rows as f64 * LINE * frame.font).round(), ..frame };
        Self { columns, rows, column_width, above }
    }

    /// The legend is empty where the page lists the models itself.
    pub fn of_models<'a>(
        frame: Frame,
        scene: Scene,
        models: impl Iterator<Item = ModelAtThreshold<'a>>,
        sample_value: &str,
    ) -> Self {
        let listed = models.filter(|_| !scene.layers.hides_legend);
        Self::new(frame, listed.map(|model| scene.legend_name(model.index)), sample_value)
    }

    /// Where the entries do not all fit, the last place counts the rest.
    pub fn draw(&self, pen: &mut Pen, entries: &[Entry]) {
        let (frame, font, places) = (pen.frame, pen.frame.font, self.rows * self.columns);
        let left = (frame.width - self.columns as f64 * self.column_width + font) / 2.0;
        for (place, entry) in entries.iter().enumerate().take(places) {
            let x = left + (place % self.columns) as f64 * self.column_width;
            let y = self.above.height + ((place / self.columns) as f64 + 0.5) * LINE * font;
            if place + 1 == places && entries.len() > places {
                let rest = format!("and {} more", entries.len() - place);
                return pen.text(&rest, (x, y), TextFormat::left(pen.theme.muted));
            }
            key(pen, (x, y), entry.style);
            let room = self.column_width - (KEY_WIDTH + 1.1) * font - frame.text_width(&entry.value);
            let colon = if entry.value.is_empty() { "" } else { ": " };
            let text = format!("{}{colon}{}", frame.fitted(&entry.name, room.max(3.0 * font)), entry.value);
            pen.text(&text, (x + KEY_WIDTH * font, y), TextFormat::left(pen.theme.ink));
        }
    }
}
