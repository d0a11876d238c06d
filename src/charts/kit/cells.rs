//! This module draws a confusion matrix of any size.

use super::prelude::*;

/// Returns the headings of the rows and of the columns. Where the columns are too narrow for the names, the rows are
/// numbered, and the numbers head them.
pub fn class_headings(frame: Frame, names: Vec<String>) -> [Vec<String>; 2] {
    if frame.widest(&names) <= (0.7 * frame.width / names.len() as f64).max(2.0 * frame.font) {
        return [names.clone(), names];
    }
    let numbered =
        names.iter().zip(1..).map(|(name, number)| (format!("{name} ({number})"), number.to_string()));
    <(Vec<_>, Vec<_>)>::from_iter(numbered).into()
}

/// `cell` gives the count in a cell, and that count's share of its row.
pub fn draw_cells(
    pen: &mut Pen,
    titles: [&str; 2],
    rows: &[impl AsRef<str>],
    columns: &[impl AsRef<str>],
    cell: impl Fn(usize, usize) -> (f64, f64),
) {
    let muted = pen.theme.muted;
    draw_tinted_cells(pen, titles, rows, columns, |row, column| {
        let (rows, share) = cell(row, column);
        (count(rows), muted.mix(0.06 + 0.45 * share.sqrt()))
    });
}

/// `cell` gives a cell's text and its colour.
pub fn draw_tinted_cells(
    pen: &mut Pen,
    [title, side]: [&str; 2],
    rows: &[impl AsRef<str>],
    columns: &[impl AsRef<str>],
    cell: impl Fn(usize, usize) -> (String, RGBAColor),
) {
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let widest = frame.widest(rows).min(0.3 * frame.width);
    let (left, top) = (widest + 2.2 * font, 3.2 * font);
    let width = (frame.width - left - font) / columns.len() as f64;
    let height = (frame.height - top - font) / rows.len() as f64;
    let centred = TextFormat::centred(theme.ink);
    let size = (0.62 * height / font).min(1.0);
    let heading = centred.sized(size.min(0.85 * width / frame.widest(columns)));
    pen.text(&frame.fitted(title, frame.width - left), ((left + frame.width - font) / 2.0, font), centred);
    pen.text(side, (0.8 * font, (top + frame.height) / 2.0), TextFormat { upright: true, ..centred });
    for (row, name) in rows.iter().enumerate() {
        let y = top + (row as f64 + 0.5) * height;
        let name = frame.fitted(name.as_ref(), widest / size);
        pen.text(&name, (left - 0.4 * font, y), TextFormat::right(theme.ink).sized(size));
        pen.text(columns[row].as_ref(), (left + (row as f64 + 0.5) * width, top - 0.7 * font), heading);
        for column in 0..columns.len() {
            let ((text, tint), x) = (cell(row, column), left + (column as f64 + 0.5) * width);
            let (left, right) = (x - width / 2.0, x + width / 2.0 - 1.0);
            let area = Area { left, right, top: y - height / 2.0, bottom: y + height / 2.0 - 1.0 };
            pen.rectangle(area, tint);
            let size = (0.85 * width / frame.text_width(&text)).min(0.6 * height / font).min(2.0);
            pen.text(&text, (x, y), centred.sized(size));
        }
    }
}
