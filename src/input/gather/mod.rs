//! This module turns files into tables with a row for each case, before any column has a role.

mod class_counts;
pub mod class_lists;
pub mod shards;
mod totals;
mod weka;

use super::table::Table;

pub fn gather(mut files: Vec<Table>) -> Vec<Table> {
    files.iter_mut().for_each(totals::remove);
    files.iter_mut().for_each(weka::name_distribution);
    [shards::join, class_counts::unfold, class_lists::join_files]
        .iter()
        .fold(files, |tables, reshape| reshape(tables))
}
