//! This module divides the rows of a table that stacks several models.

use foldhash::HashMap;

use crate::input::column::Column;
use crate::input::keyed::Keyed;
use crate::input::table::Table;
use crate::text::decimal;

/// Returns the name and the rows of each combination of these columns, in order of first appearance.
pub fn stacks(table: &Table, columns: &[usize]) -> Vec<(String, Vec<u32>)> {
    let columns =
        Vec::from_iter(columns.iter().map(|&at| (&table.columns[at], Keyed::of(&table.columns[at]))));
    let part = |column: &Column, row: usize| match column.text(row) {
        text if text.is_empty() || decimal::parse(&*text).is_some() => format!("{} {text}", column.name),
        text => text.into(),
    };
    let (mut stacks, mut seen, mut key) = (Vec::<(String, Vec<u32>)>::new(), HashMap::default(), Vec::new());
    for row in (0..table.rows).filter(|_| !columns.is_empty()) {
        key.clear();
        key.extend(columns.iter().map(|(_, cells)| cells.at(row)));
        let at = seen.get(&key).copied().unwrap_or_else(|| {
            stacks.push((
                Vec::from_iter(columns.iter().map(|(column, _)| part(column, row))).join(", "),
                Vec::new(),
            ));
            seen.insert(key.clone(), stacks.len() - 1);
            stacks.len() - 1
        });
        stacks[at].1.push(row as u32);
    }
    stacks
}
