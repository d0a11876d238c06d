//! This module removes a mark that stands once in each row, such as Weka's star beside the largest probability.

use super::cell::{is_missing, is_number};
use super::column::Column;

const MARKS: [char; 4] = ['*', '†', '^', '!'];
/// A mark must show in these first rows, so that a table without one is not searched.
const FIRST_ROWS: usize = 10;

/// Returns the number in a cell that has a mark before or after it.
fn marked_number(text: &str) -> Option<&str> {
    text.strip_prefix(MARKS).or(text.strip_suffix(MARKS)).filter(|rest| is_number(rest))
}

/// Returns the columns among which each row has one marked number, unless all its cells there are missing.
pub fn marked(columns: &[Column]) -> Vec<usize> {
    let rows = columns.first().map_or(0, Column::len);
    let is_marked = |text: &str| marked_number(text).is_some();
    if !columns.iter().any(|column| (0..rows.min(FIRST_ROWS)).any(|row| is_marked(&column.text(row)))) {
        return Vec::new();
    }
    let marked = Vec::from_iter((0..columns.len()).filter(|&at| columns[at].stored_texts().any(is_marked)));
    let has_one = |row: usize| {
        let cells = || marked.iter().map(move |&at| columns[at].text(row));
        cells().filter(|cell| is_marked(cell)).count() == 1 || cells().all(|cell| is_missing(&cell))
    };
    if (0..rows).all(has_one) { marked } else { Vec::new() }
}

pub fn remove(columns: &mut [Column]) {
    for at in marked(columns) {
        let plain = columns[at].texts().map(|text| marked_number(&text).unwrap_or(&text).trim().to_string());
        columns[at] = columns[at].emptied().with_texts(plain);
    }
}
