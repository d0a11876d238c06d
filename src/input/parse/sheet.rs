//! This module fills a table from the rows of a workbook's sheet, which src/containers reads.

use serde::Deserialize;

use super::dialect::Line;
use super::header::Header;
use super::typed::{Value, values};
use super::{split, stacked};
use crate::input::error::{InputError, Result};
use crate::input::table::{Table, Usage};
use crate::input::unicode::nfc;
use crate::text::numbers::plain;

/// Rows have the sheet's own numbers.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SheetLayout {
    /// Each row has this many cells, because empty columns are left out.
    pub width: usize,
    pub last_column: usize,
    /// A merged cell that is not a title starts in each of these rows.
    pub merged_rows: Vec<u32>,
    /// Each of these rows, in order, holds only a title or a note that is merged across columns.
    pub notes: Vec<u32>,
    /// These rows were left out, because their formulas summarise the columns.
    pub totals: Vec<u32>,
    /// Each column's first formulas without a result have their row, their column's index and their address here.
    pub uncalculated: Vec<(u32, usize, String)>,
}

pub struct Sheet {
    table: Table,
    usage: Usage,
    layout: SheetLayout,
    header: Option<Header>,
}

impl Sheet {
    pub fn new(name: &str, format: &str, layout: SheetLayout, usage: Usage) -> Self {
        Self { table: Table::new(name, format, "row"), usage, layout, header: None }
    }

    /// Appends the rows that have these numbers. The header must be in the first batch.
    pub fn push_rows(&mut self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<()> {
        let cells: Vec<Value> = values(numbers, texts).collect();
        let rows = || {
            lines.iter().copied().zip(cells.chunks(self.layout.width)).filter(|(_, row)| !is_decoration(row))
        };
        let header = match &self.header {
            Some(header) => header,
            None => {
                let head = rows().map(|(number, row)| Line::new(number, row.iter().map(text).collect()));
                let mut header = stacked::find_header(head.collect(), &self.layout.merged_rows);
                header.names.resize(self.layout.width, String::new());
                header.names.iter().try_for_each(|name| self.table.add_column(name))?;
                self.table.warnings.extend(header.warning.take());
                self.layout.check_formulas(&header)?;
                self.header.insert(header)
            }
        };
        for (line, row) in rows().filter(|(line, _)| *line >= header.first_row) {
            let is_name =
                |(cell, name): (&Value, &String)| matches!(cell, Value::Text(text) if nfc(text) == *name);
            let repeats_header = !header.cells.is_empty() && row.iter().zip(&header.cells).all(is_name);
            if repeats_header || self.layout.notes.binary_search(&line).is_ok() {
                self.table.add_comment(line);
            } else {
                row.iter().zip(&mut self.table.columns).for_each(|(cell, column)| cell.push_to(column));
                self.table.end_row(line);
            }
        }
        self.usage.plus(&self.table).check()
    }

    pub fn finish(mut self) -> Result<Table> {
        self.layout.totals.retain(|&row| self.header.as_ref().is_some_and(|header| row >= header.first_row));
        self.table.totals =
            self.layout.totals.iter().map(|row| format!("{}, row {row}", self.table.name)).collect();
        self.table.finish()
    }
}

impl SheetLayout {
    /// A formula among the titles, or in a note beside the named columns, cannot change a result.
    fn check_formulas(&self, header: &Header) -> Result<()> {
        let has_names = header.names.iter().any(|name| !name.is_empty());
        let is_note = |column: usize| {
            header.names[column].is_empty()
                && self.uncalculated.iter().filter(|(_, at, _)| *at == column).count() < 10
        };
        let matters = |(row, column, _): &&(u32, usize, String)| {
            *row >= header.first_row && !(has_names && is_note(*column))
        };
        let Some((.., address)) = self.uncalculated.iter().find(matters) else { return Ok(()) };
        Err(InputError::new("This formula was never calculated, so the file holds no value for it.")
            .within(&format!("cell {address}"))
            .advice("Open the workbook in a spreadsheet program, let it recalculate, and save it."))
    }
}

fn text(cell: &Value) -> String {
    match *cell {
        Value::Number(number) => plain(number),
        Value::Text(text) => nfc(text).into(),
    }
}

fn is_decoration(row: &[Value]) -> bool {
    let cells = row.iter().map(|cell| if let Value::Text(text) = cell { text.as_bytes() } else { b"0" });
    split::is_decoration(cells)
}
