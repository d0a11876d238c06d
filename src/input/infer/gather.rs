//! This module turns files into tables, before any column has a role.

use super::{class_lists, shards, totals, weka};
use crate::input::table::Table;

pub fn gather(mut files: Vec<Table>) -> Vec<Table> {
    files.iter_mut().for_each(totals::remove);
    files.iter_mut().for_each(weka::name_distribution);
    class_lists::join(shards::join(files))
}
