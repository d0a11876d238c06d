//! This module turns files into tables with a row for each case, before any column has a role.

mod class_counts;
pub mod class_lists;
mod one_hot;
pub mod shards;
mod totals;
mod weka;

use super::table::Table;

pub fn gather(mut files: Vec<Table>) -> Vec<Table> {
    for mend in [totals::remove, weka::name_distribution, one_hot::collapse] {
        files.iter_mut().for_each(mend);
    }
    [shards::join, class_counts::unfold, class_lists::join_files]
        .iter()
        .fold(files, |tables, reshape| reshape(tables))
}
