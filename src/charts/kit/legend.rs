use plotters::style::Color;

use super::pen::{Area, Pen, Point, TextFormat};
use super::theme::Theme;
use crate::model::settings::letter;

pub struct Entry<'a> {
    pub style: usize,
    pub name: &'a str,
    pub value: String,
    /// The note follows the value, on a line of its own where there is no room beside it.
    pub note: String,
}

pub fn key(pen: &mut Pen, (x, y): Point, style: usize) {
    let (font, color) = (pen.frame.font, pen.theme.model(style));
    pen.path(&[(x, y), (x + 1.6 * font, y)], color, pen.weight(2.3), Theme::dashes(style));
    pen.text(&letter(style), (x + 2.3 * font, y), TextFormat::centred(color).bold());
}

/// Draws the legend in the corner that the curves visit least.
pub fn draw(pen: &mut Pen, plot: Area, heading: &str, entries: &[Entry], curves: &[Vec<Point>]) {
    let (frame, font) = (pen.frame, pen.frame.font);
    let (line, pad, key_width) = (1.3 * font, 0.35 * font, 3.1 * font);
    let entries = &entries[..entries.len().min((0.7 * plot.height() / line) as usize)];
    let lines = entries.iter().map(|entry| format!("{}  {} {}", entry.name, entry.value, entry.note));
    let one_line = key_width + frame.widest(lines) + 2.0 * pad;
    let has_notes = entries.iter().any(|entry| !entry.note.is_empty());
    let has_room_below = entries.len() as f64 * 2.0 * line < 0.3 * plot.height();
    let is_double = has_notes && one_line > 0.8 * plot.width() && has_room_below;
    let with_note = |entry: &Entry| format!("{} {}", entry.value, entry.note).trim_end().to_string();
    let value = |entry: &Entry| if is_double { entry.value.clone() } else { with_note(entry) };
    let value_width = frame.widest(entries.iter().map(value)) + 0.5 * font;
    let pitch = if is_double { 1.85 * line } else { line };
    let widest_name = frame.widest(entries.iter().map(|entry| entry.name));
    let name_width = widest_name.min(0.82 * plot.width() - key_width - value_width - 2.0 * pad);
    // A stub of a name says less than the letter alone.
    let name_width = if name_width < widest_name.min(7.5 * font) { 0.0 } else { name_width };
    let width = (key_width + name_width + value_width).max(frame.text_width(heading)) + 2.0 * pad;
    let height = line + pitch * entries.len() as f64 + pad;
    let corner = |(is_right, is_low): (bool, bool)| {
        let left = if is_right { plot.right - pad - width } else { plot.left + pad };
        let top = if is_low { plot.bottom - pad - height } else { plot.top + pad };
        Area { left, top, right: left + width, bottom: top + height }
    };
    let corners = [(true, true), (false, true), (true, false), (false, false)].map(corner);
    let Some(area) = corners.into_iter().min_by_key(|area| covered(area, curves)) else { return };

    pen.rectangle(area, pen.theme.paper.mix(0.88));
    let (left, right, theme) = (area.left + pad, area.right - pad, pen.theme);
    pen.text(heading, (right, area.top + 0.7 * line), TextFormat::right(theme.muted));
    for (row, entry) in entries.iter().enumerate() {
        let y = area.top + 1.7 * line + row as f64 * pitch;
        key(pen, (left, y), entry.style);
        if name_width > 0.0 {
            pen.text(
                &frame.fitted(entry.name, name_width),
                (left + key_width, y),
                TextFormat::left(theme.ink),
            );
        }
        pen.text(&value(entry), (right, y), TextFormat::right(theme.ink));
        if is_double {
            pen.text(&entry.note, (right, y + 0.85 * line), TextFormat::right(theme.muted).sized(0.92));
        }
    }
}

/// Estimates how many pixels of curve lie in an area.
fn covered(area: &Area, curves: &[Vec<Point>]) -> u32 {
    let segments = curves.iter().flat_map(|curve| curve.windows(2));
    let inside = segments.map(|ends| {
        let (dx, dy) = (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1);
        let probes = [0.1, 0.3, 0.5, 0.7, 0.9].map(|along| (ends[0].0 + along * dx, ends[0].1 + along * dy));
        probes.iter().filter(|&&probe| area.contains(probe)).count() as f64 * dx.hypot(dy) / 5.0
    });
    inside.sum::<f64>() as u32
}
