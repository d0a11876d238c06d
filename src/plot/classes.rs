//! Confusion matrices as figures, and the curves of many classes, each against the rest.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::Scene;
use super::grid::{Axis, Grid};
use super::pen::{Area, Pen, Type};
use super::theme::Theme;
use crate::report::analysis::Summary;
use crate::report::classes::ClassReport;
use crate::report::point::operating_point;
use crate::text::numbers::count;

/// More curves than this cannot be told apart, so they are drawn alike.
const MOST_NAMED: usize = 12;

pub fn draw_folded(pen: &mut Pen, scene: Scene) {
    let (summary, point) = (&scene.analysis.summary, operating_point(scene.analysis, scene.view));
    let (c, shares) = (scene.view.confusion(scene.analysis), point.shares);
    let cells = [[(c.fn_, shares.fn_), (c.tp, shares.tp)], [(c.tn, shares.tn), (c.fp, shares.fp)]];
    let title = format!("{} at {}", scene.view.short_name(scene.view.selected), point.threshold);
    let rows = [summary.positive_noun.as_str(), &summary.negative_noun];
    draw_cells(pen, &title, &rows, &["not flagged", "flagged"], |row, column| cells[row][column]);
}

pub fn draw_matrix(pen: &mut Pen, report: &ClassReport) {
    let mut rows: Vec<String> = report.classes.iter().map(|class| class.short.clone()).collect();
    let mut columns = rows.clone();
    // Where the columns are too narrow for the names, the rows are numbered, and the numbers head them.
    if rows.iter().any(|name| {
        pen.frame.text_width(name) > (0.7 * pen.frame.width / rows.len() as f64).max(2.0 * pen.frame.font)
    }) {
        columns = (1..=rows.len()).map(|number| number.to_string()).collect();
        rows.iter_mut().zip(&columns).for_each(|(name, number)| *name += &format!(" ({number})"));
    }
    let [rows, columns] = [&rows, &columns].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    draw_cells(pen, "Predicted class", &rows, &columns, |row, column| {
        let cell = &report.matrix[row][column];
        (cell.count.value.unwrap_or(0.0), cell.of_row.value.unwrap_or(0.0))
    });
}

/// A cell gives its count and its share of its row.
fn draw_cells(
    pen: &mut Pen,
    title: &str,
    rows: &[&str],
    columns: &[&str],
    cell: impl Fn(usize, usize) -> (f64, f64),
) {
    let (frame, font, theme) = (pen.frame, pen.frame.font, pen.theme);
    let widest = rows.iter().map(|name| frame.text_width(name)).fold(0.0, f64::max).min(0.25 * frame.width);
    let (left, top) = (widest + 2.2 * font, 3.2 * font);
    let (width, height) =
        ((frame.width - left - font) / columns.len() as f64, (frame.height - top - font) / rows.len() as f64);
    let centred = Type { size: (0.62 * height / font).min(1.0), ..Type::new(theme.ink, HPos::Center) };
    let heading_size =
        columns.iter().map(|name| 0.85 * width / frame.text_width(name)).fold(centred.size, f64::min);
    pen.text(
        &frame.fitted(title, frame.width - left),
        ((left + frame.width - font) / 2.0, font),
        Type::new(theme.ink, HPos::Center),
    );
    pen.text(
        "True class",
        (0.8 * font, (top + frame.height) / 2.0),
        Type { upright: true, ..Type::new(theme.ink, HPos::Center) },
    );
    for (row, name) in rows.iter().enumerate() {
        let y = top + (row as f64 + 0.5) * height;
        pen.text(
            &frame.fitted(name, widest / centred.size),
            (left - 0.4 * font, y),
            Type { align: HPos::Right, ..centred },
        );
        pen.text(
            columns[row],
            (left + (row as f64 + 0.5) * width, top - 0.7 * font),
            Type { size: heading_size, ..centred },
        );
        for column in 0..columns.len() {
            let ((rows, share), x) = (cell(row, column), left + (column as f64 + 0.5) * width);
            let area = Area {
                left: x - width / 2.0,
                right: x + width / 2.0 - 1.0,
                top: y - height / 2.0,
                bottom: y + height / 2.0 - 1.0,
            };
            pen.rectangle(area, theme.muted.mix(0.06 + 0.45 * share.sqrt()));
            let size = (0.85 * width / frame.text_width(&count(rows))).min(0.6 * height / font).min(2.0);
            pen.text(&count(rows), (x, y), Type { size, ..centred });
        }
    }
}

pub fn draw_curves(pen: &mut Pen, summary: &Summary, report: usize) {
    let (grid, theme, font) = (Grid::square(pen.frame, Axis::UNIT, Axis::UNIT), pen.theme, pen.frame.font);
    grid.draw(pen, "FPR: share of the rest flagged", "TPR: share of the class found");
    let drawn: Vec<_> =
        summary.class_reports[report].classes.iter().filter(|class| !class.curve.is_empty()).collect();
    if drawn.is_empty() {
        return grid.excuse(pen, "curves need a score for each class");
    }
    pen.path(&grid.line(&[(0.0, 0.0), (1.0, 1.0)]), theme.muted.mix(0.6), pen.weight(1.0), Some((4.0, 4.0)));
    let (is_named, area) = (drawn.len() <= MOST_NAMED, grid.area);
    let pitch = (1.25 * font).min(0.7 * area.height() / (drawn.len() + 1) as f64);
    let size = if is_named { (pitch / font / 1.1).min(1.0) } else { 1.0 };
    let widest = drawn
        .iter()
        .map(|class| pen.frame.text_width(&class.short))
        .fold(0.0, f64::max)
        .min(0.35 * area.width());
    let (left, right) = (area.right - widest - 6.5 * font, area.right - 0.4 * font);
    let line_at = |place: usize| area.bottom - (drawn.len() - place) as f64 * pitch + 0.3 * pitch;
    if is_named {
        pen.rectangle(
            Area {
                left: left - 0.3 * font,
                top: line_at(0) - 1.6 * pitch,
                bottom: area.bottom - 1.0,
                ..area
            },
            theme.paper.mix(0.88),
        );
        pen.text("AUC", (right, line_at(0) - pitch), Type { size, ..Type::new(theme.muted, HPos::Right) });
    }
    for (style, class) in drawn.iter().enumerate() {
        let is_chosen = summary.has_positive && class.name == summary.positive;
        let color = if is_named || is_chosen { theme.model(style) } else { theme.muted.mix(0.45) };
        let (width, dashes) =
            (pen.weight(if is_chosen { 3.0 } else { 1.5 }), Theme::dashes(style).filter(|_| is_named));
        pen.path(&grid.line(&class.curve), color, width, dashes);
        if is_named {
            let (y, how) =
                (line_at(style), Type { size, bold: is_chosen, ..Type::new(theme.ink, HPos::Left) });
            pen.path(&[(left, y), (left + 1.8 * font, y)], color, width, dashes);
            pen.text(&pen.frame.fitted(&class.short, widest), (left + 2.3 * font, y), how);
            pen.text(&class.figures[3].text, (right, y), Type { align: HPos::Right, ..how });
        }
    }
}
