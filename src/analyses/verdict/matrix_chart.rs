//! This chart shows the challenger's confusion matrix less the baseline's, for more than two classes.

use super::gains_chart::current;
use super::measure::Measure;
use super::parts::Part;
use super::sample::Source;
use super::style_of;
use super::words::short_name;
use crate::charts::kit::cells::{class_headings, draw_tinted_cells};
use crate::charts::kit::prelude::*;

const MOST_CLASSES: usize = 30;

pub const CHART: Definition = Definition {
    caption: |_, scene| {
        let names =
            current(scene).map(|(question, _)| question.pair.map(|model| short_name(scene.context, model)));
        vec![names.map(|[baseline, challenger]| {
            format!("The counts of {challenger} less those of {baseline}. Grey: {baseline} does better.")
        })]
    },
    figures: |scene| one_if(current(scene).is_some_and(|(_, outcome)| !outcome.matrix.is_empty())),
    has_axes: false,
    ..Definition::square("Which mistakes change?", draw)
};

/// The counts of unpaired models would differ by their sizes, so those have no difference.
pub fn difference(sources: &[Source], cases: &Part) -> Vec<Vec<f64>> {
    let classes = sources[0].rows.dataset.classes.all.len();
    let ([source], ..=MOST_CLASSES) = (sources, classes) else { return Vec::new() };
    let (sample, mut matrix) =
        (source.sample(&cases[0], Measure::ClassAccuracy), vec![vec![0.0; classes]; classes]);
    for (predicted, sign) in sample.predicted.iter().zip([-1.0, 1.0]) {
        for (row, (&truth, &predicted)) in sample.truth.iter().zip(predicted).enumerate() {
            if let Some(cell) = matrix[usize::from(truth)].get_mut(usize::from(predicted)) {
                *cell += sign * sample.ranked.weight(row);
            }
        }
    }
    matrix
}

fn draw(pen: &mut Pen, scene: Scene) {
    let Some((question, outcome)) = current(scene) else { return };
    if outcome.matrix.is_empty() {
        let grid = Grid::square(pen.frame, Axis::UNIT, Axis::UNIT);
        return grid.explain_empty(
            pen,
            if outcome.is_paired {
                "there are too many classes"
            } else {
                "the models scored different cases"
            },
        );
    }
    let (names, theme) = (class_headings(pen.frame, scene.evaluation.summary.classes.clone()), pen.theme);
    let largest =
        outcome.matrix.iter().flatten().fold(f64::MIN_POSITIVE, |largest, cell| cell.abs().max(largest));
    draw_tinted_cells(pen, ["Predicted class", "True class"], &names[0], &names[1], |row, column| {
        let change = outcome.matrix[row][column];
        let winner = question.pair[usize::from((change > 0.0) == (row == column))];
        let tint = theme.model(style_of(scene.context, winner)).mix(0.5 * (change.abs() / largest).sqrt());
        (format!("{}{}", if change > 0.0 { "+" } else { "" }, count(change + 0.0)), tint)
    });
}
