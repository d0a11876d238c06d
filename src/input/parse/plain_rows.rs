//! This module is the fast path for delimited text. It leaves every ambiguous row to `delimited`.

use serde::{Deserialize, Serialize};

use super::skip::skip_cells;
use super::split::is_line_end;
use crate::input::limits;
use crate::input::table::Table;
use crate::text::decimal;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Found {
    Number(f64),
    Text(usize, usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlainRows {
    delimiter: u8,
    /// A row may be a repeated header if the first cell that is read is this one.
    header_start: Option<Vec<u8>>,
    width: usize,
    /// These columns are read, and `row` has a cell for each of them.
    columns: Vec<usize>,
    row: Vec<Found>,
}

impl PlainRows {
    pub fn new(delimiter: u8, header: &[String], width: usize) -> Option<Self> {
        (b",;\t|".contains(&delimiter) && width > 0)
            .then(|| Self::of_columns(delimiter, header, width, (0..width).collect()))
    }

    /// Returns a reader that passes over the table's unread columns.
    pub fn skipping(&self, header: &[String], table: &Table) -> Self {
        let columns = (0..self.width).filter(|&at| table.columns[at].unread_head().is_none());
        Self::of_columns(self.delimiter, header, self.width, columns.collect())
    }

    fn of_columns(delimiter: u8, header: &[String], width: usize, columns: Vec<usize>) -> Self {
        let header_start =
            columns.first().and_then(|&at| header.get(at)).map(|name| name.as_bytes().to_vec());
        Self { delimiter, header_start, width, row: vec![Found::Number(0.0); columns.len()], columns }
    }

    pub fn reads(&self, column: usize) -> bool {
        self.columns.binary_search(&column).is_ok()
    }

    pub fn skips(&self) -> bool {
        self.columns.len() < self.width
    }

    /// Reads rows until one is not plain, and returns the number of bytes used.
    pub fn read(&mut self, text: &[u8], table: &mut Table, line: &mut u32) -> usize {
        let (used, rows) = if self.skips() {
            self.read_rows::<true>(text, table)
        } else {
            self.read_rows::<false>(text, table)
        };
        table.end_rows(*line, rows);
        *line += rows as u32;
        used
    }

    /// The loop is compiled twice, so that a file whose columns are all read pays nothing for skipping.
    #[inline(never)]
    fn read_rows<const SKIPS: bool>(&mut self, text: &[u8], table: &mut Table) -> (usize, usize) {
        let (mut used, mut rows) = (0, 0);
        while let Some(end) = self.find_row::<SKIPS>(text, used, table) {
            for (place, &cell) in self.row.iter().enumerate() {
                let column = &mut table.columns[if SKIPS { self.columns[place] } else { place }];
                match cell {
                    Found::Number(value) => column.push_number(value),
                    Found::Text(from, to) => column.push(&text[from..to]),
                }
            }
            (used, rows) = (end, rows + 1);
        }
        if SKIPS && rows > 0 {
            table.columns.iter_mut().for_each(|column| column.skip(rows));
        }
        (used, rows)
    }

    #[inline(always)]
    fn find_row<const SKIPS: bool>(&mut self, text: &[u8], start: usize, table: &Table) -> Option<usize> {
        let (mut at, mut has_content, last, mut next) = (start, false, self.width - 1, 0);
        // The line may be a comment, which only the full rules can tell.
        if SKIPS && text[start..].iter().find(|byte| !b" \t\x0c".contains(byte)) == Some(&b'#') {
            return None;
        }
        for (place, found) in self.row.iter_mut().enumerate() {
            let index = if SKIPS { self.columns[place] } else { place };
            if SKIPS && index > next {
                at = skip_cells(text, at, index - next, self.delimiter)
                    .filter(|&end| text[end] == self.delimiter)?
                    + 1;
            }
            next = index + 1;
            let column = &table.columns[index];
            let (from, ends_cell) = (at, |byte: u8| byte == self.delimiter || is_line_end(byte));
            let number = if column.holds_plain_numbers() { decimal::leading(&text[at..]) } else { None };
            let cell = match number {
                Some((value, length)) if ends_cell(*text.get(at + length)?) => {
                    (*found, at, has_content) = (Found::Number(value), at + length, true);
                    &text[from..at]
                }
                // Most labels are one letter or digit, so that case has a shortcut.
                _ if text.get(at + 1).is_some_and(|&byte| ends_cell(byte))
                    && text[at].is_ascii_alphanumeric() =>
                {
                    (*found, at, has_content) = (Found::Text(at, at + 1), at + 1, true);
                    &text[from..at]
                }
                _ => {
                    let quotes = usize::from(*text.get(at)? == b'"');
                    at += quotes;
                    while matches!(*text.get(at)?, byte @ b' '..=b'~' if byte != self.delimiter && byte != b'"')
                    {
                        at += 1;
                    }
                    let cell = &text[from + quotes..at];
                    let is_padded = matches!(cell, [b' ' | b'#', ..] | [.., b' ' | b'\\']);
                    if is_padded || (text[at] == b'"') != (quotes == 1) {
                        return None;
                    }
                    has_content |= cell.last().is_some_and(u8::is_ascii_alphanumeric);
                    (*found, at) = (Found::Text(from + quotes, at), at + quotes);
                    cell
                }
            };
            let end = *text.get(at)?;
            let is_like_header =
                || self.header_start.as_ref().is_some_and(|name| name.len() == cell.len() && name == cell);
            if place == 0 && is_like_header()
                || !(if index == last { is_line_end(end) } else { end == self.delimiter })
            {
                return None;
            }
            at += 1;
        }
        if SKIPS && next < self.width {
            at = skip_cells(text, at, self.width - next, self.delimiter)
                .filter(|&end| is_line_end(text[end]))?
                + 1;
        }
        if text[at - 1] == b'\r' && *text.get(at)? == b'\n' {
            at += 1;
        }
        (has_content && at - start < limits::LINE_BYTES).then_some(at)
    }
}
