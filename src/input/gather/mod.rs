//! This module turns files into tables with a row for each case, before any column has a role.

mod class_counts;
mod class_lists;
mod class_rows;
mod one_hot;
pub mod shards;
mod totals;
mod weka;

use super::table::Table;

pub fn gather(mut files: Vec<Table>) -> Vec<Table> {
    for mend in [totals::remove, weka::name_distribution, one_hot::collapse] {
        files.iter_mut().for_each(mend);
    }
    class_lists::join_files(shards::join(files))
}

/// Each of these makes a table with a row for each case out of one that has another shape.
const SHAPES: &[fn(&Table) -> Option<Table>] =
    &[class_counts::unfold, class_lists::join_columns, class_rows::widen];

pub fn reshaped(table: &Table) -> Option<Table> {
    SHAPES.iter().filter(|_| table.rows > 0 && table.ragged_count == 0).find_map(|reshape| reshape(table))
}
