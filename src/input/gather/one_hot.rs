//! Keras and others keep each true class as a vector with a single 1. The place of that 1 is the class.

use crate::input::prelude::*;

pub fn collapse(table: &mut Table) {
    let is_label = |stem: &&str| Name::of(stem).is_like_label();
    let stem = |at: usize| table.columns[at].name.strip_suffix("[0]").filter(is_label);
    let Some((first, stem)) = (0..table.columns.len()).find_map(|at| Some((at, stem(at)?))) else { return };
    let places = (first..table.columns.len())
        .take_while(|&at| table.columns[at].name == format!("{stem}[{}]", at - first));
    let entries = Vec::from_iter(places.map(|at| Profile::new(table, at)));
    let (mut label, end) = (Column::new(stem.into(), false), first + entries.len());
    for row in 0..table.rows {
        let mut set = entries.iter().enumerate().filter(|(_, entry)| entry.number(row) != 0.0);
        let only = set.next().filter(|(_, entry)| entry.number(row) == 1.0 && set.next().is_none());
        let Some((class, _)) = only else { return };
        label.push(class.to_string().as_bytes());
    }
    table.columns.splice(first..end, [label]);
}
