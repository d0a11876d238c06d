//! Textbooks lay out the confusion matrix in different ways.

use serde::{Deserialize, Serialize};

use super::evaluation::Summary;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum MatrixLayout {
    /// The cells lie as they do in the score chart.
    #[default]
    Scores,
    NegativeFirst,
    PositiveFirst,
    /// The rows are the predictions, as in the two-by-two table of a diagnostic test.
    PredictedRows,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixGrid {
    pub has_true_rows: bool,
    pub rows: [String; 2],
    pub columns: [String; 2],
    /// Each entry is a cell's name, such as "tp".
    pub cells: [[&'static str; 2]; 2],
}

impl MatrixLayout {
    pub fn grid(self, summary: &Summary, lower: bool) -> MatrixGrid {
        let (is_positive_on_top, is_positive_left) = match self {
            Self::Scores => (true, lower),
            Self::NegativeFirst => (false, false),
            Self::PositiveFirst | Self::PredictedRows => (true, true),
        };
        let [rows, columns] = [is_positive_on_top, is_positive_left].map(|first| [first, !first]);
        let has_true_rows = self != Self::PredictedRows;
        let heading = |is_true: bool, is_positive: bool| match (is_true, is_positive) {
            (true, true) => summary.positive_noun.clone(),
            (true, false) => summary.negative_noun.clone(),
            (false, true) => "predicted positive".into(),
            (false, false) => "predicted negative".into(),
        };
        let cell = |row: bool, column: bool| {
            let (truth, predicted) = if has_true_rows { (row, column) } else { (column, row) };
            [["tn", "fp"], ["fn", "tp"]][usize::from(truth)][usize::from(predicted)]
        };
        MatrixGrid {
            has_true_rows,
            rows: rows.map(|is_positive| heading(has_true_rows, is_positive)),
            columns: columns.map(|is_positive| heading(!has_true_rows, is_positive)),
            cells: rows.map(|row| columns.map(|column| cell(row, column))),
        }
    }
}
