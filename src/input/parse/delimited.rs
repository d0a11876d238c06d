//! This module fills a table from delimited text, such as CSV.

use super::header::{self, Header};
use super::plain_rows::PlainRows;
use super::segment::{self, Segment};
use super::split::{self, Record};
use super::{arff, dialect};
use crate::input::prelude::*;
use crate::input::unicode::text_of;
use crate::text::words::shortened;

pub struct Delimited {
    pub table: Table,
    delimiter: u8,
    header: Header,
    record: Record,
    pub plain_rows: Option<PlainRows>,
    line: u32,
}

impl Delimited {
    pub fn new(name: &str, head: &[u8], is_whole: bool) -> Result<Self> {
        if arff::is_arff(head) {
            return Self::of_arff(name, head);
        }
        let (delimiter, lines) = dialect::detect(head, is_whole)?;
        let mut header = header::find(&lines);
        let mut table = Table::new(name, &dialect::describe(delimiter), "line");
        table.delimiter = Some(delimiter);
        header.names.iter().try_for_each(|name| table.add_column(name))?;
        table.warnings.extend(header.warning.take());
        let plain_rows = PlainRows::new(delimiter, &header.cells, table.columns.len());
        Ok(Self { table, delimiter, header, plain_rows, record: Record::default(), line: 1 })
    }

    fn of_arff(name: &str, head: &[u8]) -> Result<Self> {
        let (names, first_row) = arff::header(head)?;
        let mut table = Table::new(name, "ARFF", "line");
        names.iter().try_for_each(|name| table.add_column(name))?;
        let header = Header { first_row, ..Header::default() };
        Ok(Self { table, delimiter: b',', header, plain_rows: None, record: Record::of_arff(), line: 1 })
    }

    /// Passes over the cells of the columns that have been left unread.
    pub fn skip_unread(&mut self) {
        if let Some(plain_rows) = &mut self.plain_rows {
            *plain_rows = plain_rows.skipping(&self.header.cells, &self.table);
        }
    }

    /// Reads all complete records and returns the number of bytes used.
    pub fn read(&mut self, text: &[u8], at_end: bool) -> Result<usize> {
        let mut used = 0;
        loop {
            if let Some(plain_rows) = self.plain_rows.as_mut().filter(|_| self.line >= self.header.first_row)
            {
                used += plain_rows.read(&text[used..], &mut self.table, &mut self.line);
            }
            let read = self.record.read(&text[used..], self.delimiter, at_end);
            let Some(length) = read.map_err(|error| error.at_line(self.line))? else { break };
            self.take_record(&text[used..used + length]);
            self.line += self.record.lines;
            used += length;
        }
        // Blank lines also take time to read. Twice the limit allows a blank line after every row.
        if self.line as usize > 2 * limits::SCORES { Err(limits::too_many_scores()) } else { Ok(used) }
    }

    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        Some(segment::plan(self.plain_rows.as_ref().filter(|_| self.table.rows > 0)?, &self.table))
    }

    pub fn push_segment(&mut self, Segment { rows, columns, .. }: Segment) {
        self.table.columns.iter_mut().zip(columns).for_each(|(column, more)| column.push_packed(more));
        self.table.end_rows(self.line, rows);
        self.line += rows as u32;
    }

    fn take_record(&mut self, source: &[u8]) {
        let (record, width) = (&self.record, self.table.columns.len());
        let fits = record.len() >= width && record.cells().skip(width).all(<[u8]>::is_empty);
        let is_note = record.is_arff && arff::is_comment(source);
        if self.line < self.header.first_row || is_note || split::is_decoration(record.cells()) {
            return;
        }
        if self.repeats_header() || split::is_comment(source, fits) && !(fits && self.fits_by_content()) {
            self.table.add_comment(self.line);
        } else if fits {
            self.table.columns.iter_mut().zip(record.cells()).for_each(|(column, cell)| column.push(cell));
            self.table.end_row(self.line);
        } else {
            self.table.add_ragged(self.line, record.len(), || shortened(text_of(source).trim(), 80));
        }
    }

    fn fits_by_content(&self) -> bool {
        self.header.kinds.admit(&self.record.cells().map(|cell| text_of(cell).into()).collect::<Vec<_>>())
    }

    fn repeats_header(&self) -> bool {
        let header = &self.header.cells;
        header.len() == self.record.len()
            && self.record.cells().zip(header).all(|(cell, name)| text_of(cell).trim_matches('"') == name)
    }
}
