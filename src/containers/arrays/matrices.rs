//! This module tells what a matrix without column names is: a score for each class, a whole table, or features.

use super::array::{Array, Found, Shape, is_output};
use super::column::Column;

pub fn sort_out(found: &mut Found) {
    let arrays = std::mem::take(&mut found.arrays);
    for (index, array) in arrays.iter().enumerate() {
        let is_beside = |&(at, other): &(usize, &Array)| at != index && other.rows() == array.rows();
        let beside = || arrays.iter().enumerate().filter(is_beside).map(|(_, other)| other);
        let mut array = array.clone();
        if array.shape == Shape::Matrix && !has_one_sum(&array) {
            let width = array.columns.len();
            let classes =
                Vec::from_iter(beside().flat_map(|other| &other.columns).filter_map(Column::classes));
            let has_same_width =
                beside().any(|other| other.shape == Shape::Matrix && other.columns.len() == width);
            let fits = classes.is_empty() || classes.contains(&width) || has_same_width;
            if classes.is_empty() && !has_same_width && holds_labels_and_more(&array) {
                // The core numbers the columns that have no name.
                array.columns.iter_mut().for_each(|column| column.name.clear());
                array.shape = Shape::Frame;
            } else if !fits && !is_output(&array.name) {
                found.leave_out(&array.name, &format!("{width} columns that do not fit the classes"));
                continue;
            }
        }
        found.arrays.push(array);
    }
}

/// The rows of probabilities, votes and one-hot labels all have one sum.
fn has_one_sum(matrix: &Array) -> bool {
    let sum = |row: usize| matrix.columns.iter().map(|column| column.values[row]).sum::<f64>();
    let mut sums = (0..matrix.rows()).map(sum).filter(|sum| !sum.is_nan());
    let first = sums.next().unwrap_or_default();
    matrix.columns[0].holds_numbers() && sums.all(|sum| (sum - first).abs() <= 0.03 * first.abs())
}

/// This is what `np.column_stack([labels, scores])` gives. Several labels hold only 0 and 1.
fn holds_labels_and_more(matrix: &Array) -> bool {
    matrix.columns.iter().any(|column| column.classes().is_some())
        && !matrix.columns.iter().all(Column::is_binary)
}
