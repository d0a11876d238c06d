use super::kit::cells::draw_cells;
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
    let mut rows: Vec<String> = report.classes.iter().map(|class| class.short.clone()).collect();
    let mut columns = rows.clone();
    // Where the columns are too narrow for the names, the rows are numbered, and the numbers head them.
    if pen.frame.widest(&rows) > (0.7 * pen.frame.width / rows.len() as f64).max(2.0 * pen.frame.font) {
        columns = (1..=rows.len()).map(|number| number.to_string()).collect();
        rows.iter_mut().zip(&columns).for_each(|(name, number)| *name += &format!(" ({number})"));
    }
    let [rows, columns] = [&rows, &columns].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    draw_cells(pen, ["Predicted class", "True class"], &rows, &columns, |row, column| {
        let cell = &report.matrix[row][column];
        (cell.count.value.unwrap_or(0.0), cell.of_row.value.unwrap_or(0.0))
    });
}
