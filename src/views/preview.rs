//! A preview shows a file's first rows under their roles. It needs no valid dataset, so it can help to mend one.

use serde::Serialize;

use crate::input::infer::choices::{Choices, Role, full_name};
use crate::input::infer::{ordinal, roles};
use crate::input::table::Table;
use crate::text::words::{counted, shortened};

const ROWS: usize = 5;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FilePreview {
    pub name: String,
    /// This is a text such as "comma-separated text, 569 rows".
    pub description: String,
    pub unit: String,
    pub rows: usize,
    pub lines: Vec<u32>,
    pub columns: Vec<ColumnPreview>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ColumnPreview {
    pub name: String,
    /// The full name names the column in the user's choices.
    pub full_name: String,
    pub role: Role,
    pub cells: Vec<String>,
    /// A score that is written in words has them here, from lowest to highest.
    pub words: Option<Vec<String>>,
}

pub fn previews(tables: &[Table], choices: &Choices) -> Vec<FilePreview> {
    let preview = |(table, roles): (&Table, roles::Roles)| {
        let rows = 0..table.rows.min(ROWS);
        let columns = table.columns.iter().enumerate().map(|(at, column)| ColumnPreview {
            name: column.name.clone(),
            full_name: full_name(table, at),
            role: roles.of_column[at],
            words: (roles.of_column[at] == Role::Score)
                .then(|| ordinal::words_of(table, at, choices))
                .flatten()
                .map(|it| it.0),
            cells: rows.clone().map(|row| shortened(&column.text(row), 24)).collect(),
        });
        FilePreview {
            name: table.name.clone(),
            description: format!("{}, {}", table.format, counted(table.rows, "row")),
            unit: table.unit.into(),
            rows: table.rows,
            columns: columns.collect(),
            lines: rows.map(|row| table.line(row)).collect(),
        }
    };
    tables.iter().zip(roles::assign(tables, choices)).map(preview).collect()
}
