//! This module reads the sheets of .xlsx, .xls and .ods workbooks.

mod book;
mod formulas;
mod hidden;
mod ods;
mod rows;
mod sheet;

use crate::choose::{Sheets, Written};
use crate::fault::{Fault, Result};
use crate::output::Output;
pub use book::Book;
use hidden::HiddenRows;
pub use rows::Layout;

pub struct Workbook {
    book: Book,
    names: Vec<String>,
    hidden: HiddenRows,
}

impl Workbook {
    pub fn new((book, hidden): (Book, HiddenRows)) -> Result<Self> {
        let names = book.visible_sheets();
        if names.is_empty() {
            let message = "This workbook has no visible sheet of cells.";
            return Err(Fault::refused(message, "Unhide the sheet of scores."));
        }
        Ok(Self { book, names, hidden })
    }
}

impl Sheets for Workbook {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn write(&mut self, index: usize, most_rows: usize, output: &dyn Output) -> Result<Written> {
        let name = &self.names[index];
        let mut sheet = self.book.sheet(name, most_rows, |share| output.progress(0.6 * share))?;
        let rows = sheet.rows.len();
        // An .xlsx sheet lists its merged cells last, so a trial of a long sheet does without them.
        let merges = if rows > most_rows { Vec::new() } else { self.book.merges(name)? };
        let totals = formulas::take_totals(&mut sheet);
        let layout = rows::Layout::new(&sheet, &merges, totals);
        output.begin_sheet(&format!("sheet “{name}” of a workbook"), &layout)?;
        rows::write(&sheet, merges, output)?;
        let warning = self.hidden.get(name).and_then(|hidden| hidden::warning(&sheet, hidden));
        Ok(Written { rows, warnings: Vec::from_iter(warning) })
    }

    fn has_named_sheets(&self) -> bool {
        true
    }
}
