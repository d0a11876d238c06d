//! This module divides the rows of a table that stacks several models.

use foldhash::HashMap;

use crate::input::prelude::*;
use crate::text::decimal;

/// Returns the rows of each combination of these columns, in order of first appearance.
pub fn stacks(table: &Table, columns: &[usize]) -> Vec<Vec<u32>> {
    let columns = Vec::from_iter(columns.iter().map(|&at| Keyed::of(&table.columns[at])));
    let (mut stacks, mut seen, mut key) = (Vec::new(), HashMap::default(), Vec::new());
    for row in (0..table.rows).filter(|_| !columns.is_empty()) {
        key.clear();
        key.extend(columns.iter().map(|cells| cells.at(row)));
        let at = seen.get(&key).copied().unwrap_or(stacks.len());
        if at == stacks.len() {
            seen.insert(key.clone(), at);
            stacks.push(Vec::new());
        }
        stacks[at].push(row as u32);
    }
    stacks
}

pub fn stack_name(table: &Table, columns: &[usize], rows: &[u32]) -> String {
    let part = |column: &Column| match column.text(rows[0] as usize) {
        text if text.is_empty() || decimal::parse(&*text).is_some() => format!("{} {text}", column.name),
        text => text.into(),
    };
    Vec::from_iter(columns.iter().map(|&at| part(&table.columns[at]))).join(", ")
}
