//! The page shows the confusion matrix as a table, so this chart is only for figures.

use super::kit::cells::draw_cells;
use super::prelude::*;
use crate::views::operating_point::operating_point;

pub const DEFINITION: Definition =
    Definition { figures: one_for_two_classes, ..Definition::wide("Confusion matrix", draw) };

fn draw(pen: &mut Pen, scene: Scene) {
    let (summary, model) = (&scene.evaluation.summary, scene.selected());
    let point = operating_point(scene.context, model.index);
    let [tp, fn_, fp, tn] = model.confusion.zip(point.shares);
    let title = format!("{} at {}", scene.short_name(model.index), point.threshold);
    let rows = [summary.positive_noun.as_str(), &summary.negative_noun];
    let cells = [[fn_, tp], [tn, fp]];
    draw_cells(pen, &title, &rows, &["not flagged", "flagged"], |row, column| cells[row][column]);
}
