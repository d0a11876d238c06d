//! The page shows the confusion matrix as a table, so this chart is only for figures.

use super::kit::cells::draw_cells;
use super::kit::prelude::*;
use crate::stats::confusion::Cells;
use crate::views::operating_point::operating_point;

pub const CHART: Definition = Definition {
    figures: one_for_two_classes,
    has_axes: false,
    ..Definition::wide("Confusion matrix", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let model = scene.selected();
    let point = operating_point(scene.context, model.index);
    let (grid, names) = (&point.grid, Cells::new("tp", "fn", "fp", "tn").into_array());
    let title = match model.threshold_value() {
        Some(_) => format!("Predicted positive: {} {}", scene.short_name(model.index), model.rule_text()),
        None => "No case is predicted positive".into(),
    };
    let [rows, columns] = [&grid.rows, &grid.columns].map(|names| names.each_ref().map(String::as_str));
    let side = if grid.has_true_rows { "True class" } else { "Prediction" };
    draw_cells(pen, [&title, side], &rows, &columns, |row, column| {
        let at = names.iter().take_while(|&&name| name != grid.cells[row][column]).count();
        model.confusion.zip(point.shares)[at]
    });
}
