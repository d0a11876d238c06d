use super::kit::cells::{class_headings, draw_cells};
use super::kit::prelude::*;

pub const CHART: Definition = Definition {
    figures: |scene| {
        let reports = &scene.evaluation.summary.class_reports;
        (0..reports.len()).filter(|&at| !reports[at].matrix.is_empty()).collect()
    },
    has_axes: false,
    ..Definition::square("Confusion matrix of all classes", draw)
};

fn draw(pen: &mut Pen, scene: Scene) {
    let report = &scene.evaluation.summary.class_reports[scene.index];
    let [rows, columns] =
        class_headings(pen.frame, report.classes.iter().map(|class| class.short.clone()).collect());
    draw_cells(pen, ["Predicted class", "True class"], &rows, &columns, |row, column| {
        let cell = &report.matrix[row][column];
        (cell.count.value.unwrap_or(0.0), cell.of_row.value.unwrap_or(0.0))
    });
}
