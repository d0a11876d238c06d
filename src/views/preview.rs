//! A preview shows a file's first rows under their roles. It needs no valid dataset, so it can help to mend one.

use serde::Serialize;

use crate::input::choices::Role;
use crate::input::lookup::full_name;
use crate::input::reading::{FileReading, Reading, Source};
use crate::input::table::Table;
use crate::input::{cell, dates};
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
    pub reason: &'static str,
    pub cells: Vec<String>,
    /// A score that is written in words has them here, from lowest to highest.
    pub words: Option<Vec<String>>,
    /// These are the column's values, if they are few.
    pub values: Vec<String>,
    pub is_numeric: bool,
    pub is_date: bool,
    /// The file must be read again before this column can be used.
    pub is_unread: bool,
}

pub fn previews(tables: &[Table], reading: &Reading) -> Vec<FilePreview> {
    let preview = |(table, file): (&Table, &FileReading)| {
        let rows = 0..table.rows.min(ROWS);
        let heads = table.columns.iter().map(|column| column.unread_head().unwrap_or(column));
        let columns = heads.enumerate().map(|(at, column)| {
            let texts = || column.stored_texts().take(100).filter(|text| !cell::is_missing(text));
            let values = column.few_texts().filter(|values| values.len() <= 30).unwrap_or_default();
            ColumnPreview {
                name: column.name.clone(),
                full_name: full_name(table, at),
                role: file.role(at),
                reason: file.reason(at).text(),
                words: file.outputs.iter().find_map(|output| match &output.source {
                    Source::Words { words, .. } if output.column == at => Some(words.clone()),
                    _ => None,
                }),
                values: values.iter().filter(|value| !value.is_empty()).cloned().collect(),
                is_numeric: column.holds_plain_numbers() || texts().all(cell::is_number),
                is_date: texts()
                    .next()
                    .is_some_and(|text| !dates::readings(&[text.into()], |_| false).is_empty()),
                is_unread: table.columns[at].unread_head().is_some(),
                cells: rows.clone().take(column.len()).map(|row| shortened(&column.text(row), 24)).collect(),
            }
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
    tables.iter().zip(&reading.files).map(preview).collect()
}
