//! This module is the fast path for delimited text. It leaves every ambiguous row to `delimited`.

use serde::{Deserialize, Serialize};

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
    /// A row that starts with this cell may be a repeated header.
    header_start: Option<Vec<u8>>,
    row: Vec<Found>,
}

impl PlainRows {
    pub fn new(delimiter: u8, header: &[String], columns: usize) -> Option<Self> {
        let header_start = header.first().map(|name| name.as_bytes().to_vec());
        (b",;\t|".contains(&delimiter) && columns > 0).then(|| Self {
            delimiter,
            header_start,
            row: vec![Found::Number(0.0); columns],
        })
    }

    /// Reads rows until one is not plain, and returns the number of bytes used.
    #[inline(never)]
    pub fn read(&mut self, text: &[u8], table: &mut Table, line: &mut u32) -> usize {
        let (mut used, mut rows) = (0, 0);
        while let Some(end) = self.find_row(text, used, table) {
            for (column, &cell) in table.columns.iter_mut().zip(&self.row) {
                match cell {
                    Found::Number(value) => column.push_number(value),
                    Found::Text(from, to) => column.push(&text[from..to]),
                }
            }
            (used, rows) = (end, rows + 1);
        }
        table.end_rows(*line, rows);
        *line += rows as u32;
        used
    }

    #[inline(always)]
    fn find_row(&mut self, text: &[u8], start: usize, table: &Table) -> Option<usize> {
        let (mut at, mut has_content, last) = (start, false, self.row.len() - 1);
        for (index, (column, found)) in table.columns.iter().zip(&mut self.row).enumerate() {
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
            if index == 0 && is_like_header()
                || !(if index == last { is_line_end(end) } else { end == self.delimiter })
            {
                return None;
            }
            at += 1;
        }
        if text[at - 1] == b'\r' && *text.get(at)? == b'\n' {
            at += 1;
        }
        (has_content && at - start < limits::LINE_BYTES).then_some(at)
    }
}
