//! This module records every row that is left out of a table, with the reason.

use serde::{Deserialize, Serialize};

use crate::input::prelude::*;
use crate::input::reading::is_excluded;
use crate::input::table::PLACES_KEPT;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    pub file: String,
    pub reason: String,
    pub rows: usize,
    pub places: Vec<String>,
}

pub struct SkippedRows<'a> {
    pub table: &'a Table,
    skip_bad_rows: bool,
    /// A bad row has an unreadable cell and is left out of every model.
    pub bad_rows: Vec<usize>,
    /// These rows are left out of every model, and each has been counted under one reason.
    is_counted: Vec<bool>,
    /// A filter excludes these rows, so nothing in them is reported. The list may be empty.
    pub excluded: Vec<bool>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<Warning>,
}

fn asking_to_skip(error: InputError) -> InputError {
    let answer = Answer::new("Leave out such rows", Choices { skip_bad_rows: true, ..Choices::default() });
    let advice = "Correct the file, or leave out the rows that cannot be read.";
    error.advice(advice).asking(Question::new([answer]))
}

impl<'a> SkippedRows<'a> {
    pub fn new(table: &'a Table, skip_bad_rows: bool, excluded: Vec<bool>) -> Self {
        let mut skipped = Self {
            table,
            skip_bad_rows,
            bad_rows: Vec::new(),
            is_counted: vec![false; table.rows],
            excluded,
            left_out: Vec::new(),
            warnings: table.warnings.clone(),
        };
        skipped.add(Some(WarningCode::TotalsDropped), "totals", table.totals.len(), table.totals.clone());
        let places = table.comments.iter().map(|line| format!("{} {line}", table.unit)).collect();
        let reason = "a comment or a repeated header";
        skipped.add(Some(WarningCode::CommentsSkipped), reason, table.comment_count, places);
        let places = table.ragged.iter().map(|row| format!("{}, line {}", row.file, row.line)).collect();
        skipped.add(Some(WarningCode::RowsSkipped), "the wrong number of cells", table.ragged_count, places);
        skipped
    }

    /// Refuses a row of the wrong length, unless the user has chosen to skip such rows.
    pub fn check_ragged(table: &Table, skip_bad_rows: bool) -> Result<()> {
        let Some(first) = table.ragged.first().filter(|_| !skip_bad_rows || table.rows == 0) else {
            return Ok(());
        };
        let (found, text) = (counted(first.cells, "cell"), quoted(&first.text));
        let error = InputError::new(format!("This row has {found} instead of {}: {text}.", first.expected));
        let error = match table.columns.get(first.cells) {
            Some(lacking) => error.in_column(&lacking.name),
            None => error.within(&format!("column {}", first.expected + 1)),
        };
        let error = error.at_line(first.line).within(&first.file);
        let advice =
            "No row has as many cells as the header. Put quotes around cells that hold the delimiter.";
        Err(if table.rows == 0 { error.advice(advice) } else { asking_to_skip(error) })
    }

    pub fn is_excluded(&self, row: usize) -> bool {
        is_excluded(&self.excluded, row)
    }

    pub fn cell_error(&self, row: usize, column: &Column, fault: &str) -> InputError {
        let error = InputError::new(format!("{} {fault}.", quoted(&column.text(row))));
        error.in_column(&column.name).within(&self.table.place(row))
    }

    pub fn bad_cell(&mut self, row: usize, column: &Column, fault: &str) -> Result<()> {
        if self.is_excluded(row) {
            return Ok(());
        }
        if !self.skip_bad_rows {
            return Err(asking_to_skip(self.cell_error(row, column, fault)));
        }
        self.bad_rows.push(row);
        Ok(())
    }

    /// Records the bad rows. Call it after all cells have been read.
    pub fn close_bad_rows(&mut self) {
        self.bad_rows.sort_unstable();
        self.bad_rows.dedup();
        let rows = self.bad_rows.clone().into_iter();
        self.leave_out(Some(WarningCode::RowsSkipped), "a cell that cannot be read", rows);
    }

    /// Records rows that no model uses. `reason` completes the phrase "rows with". A `code` also adds a warning.
    pub fn leave_out(&mut self, code: Option<WarningCode>, reason: &str, rows: impl Iterator<Item = usize>) {
        let rows = Vec::from_iter(rows);
        self.record(code, reason, rows.iter().copied());
        rows.into_iter().for_each(|row| self.is_counted[row] = true);
    }

    /// Records rows that one model lacks, apart from those that are left out of all.
    pub fn record(&mut self, code: Option<WarningCode>, reason: &str, rows: impl Iterator<Item = usize>) {
        let mut rows = rows.filter(|&row| !self.is_counted[row] && !self.is_excluded(row));
        let places: Vec<String> = rows.by_ref().take(PLACES_KEPT).map(|row| self.table.place(row)).collect();
        let count = places.len() + if places.len() == PLACES_KEPT { rows.count() } else { 0 };
        self.add(code, reason, count, places);
    }

    fn add(&mut self, code: Option<WarningCode>, reason: &str, rows: usize, places: Vec<String>) {
        let own = format!("{}, ", self.table.name);
        let places: Vec<String> =
            places.iter().map(|at| at.strip_prefix(&own).unwrap_or(at).into()).collect();
        let Some(first) = places.first() else { return };
        if let Some(code) = code {
            let (count, at) = (counted(rows, "row"), if rows == 1 { "at" } else { "first at" });
            let message = format!("Left out of {}: {count} with {reason}, {at} {first}.", self.table.name);
            self.warnings.push(Warning::new(code, message));
        }
        self.left_out.push(LeftOut { file: self.table.name.clone(), reason: reason.into(), rows, places });
    }
}
