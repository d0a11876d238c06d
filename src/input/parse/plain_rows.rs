//! This module is the fast path for delimited text. It leaves every ambiguous row to `delimited`.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use super::skip::skip_cells;
use super::split::is_line_end;
use super::stops::Stops;
use crate::input::column::Column;
use crate::input::limits;
use crate::input::table::Table;
use crate::input::texts::Texts;
use crate::input::unicode::text_of;
use crate::text::decimal::{Decimals, Span};

/// The text and the cells of so many rows stay in the CPU's fastest cache.
const BATCH_ROWS: usize = if cfg!(test) { 7 } else { 256 };

/// A batch has the cells of one column.
type Batch = [Span; BATCH_ROWS];

#[derive(Serialize, Deserialize)]
pub struct PlainRows {
    delimiter: u8,
    /// A row may be a repeated header if the first cell that is read is this one.
    header_start: Option<Vec<u8>>,
    width: usize,
    /// These columns are read, and each row has a cell in `cells` for each of them.
    columns: Vec<usize>,
    /// A worker that gets this reader has the file's own bytes, so it may take only ASCII.
    #[serde(skip)]
    is_decoded: bool,
    #[serde(skip)]
    cells: Vec<Batch>,
    #[serde(skip)]
    decimals: Decimals,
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
        Self {
            delimiter,
            header_start,
            width,
            columns,
            is_decoded: true,
            cells: Vec::new(),
            decimals: Decimals::default(),
        }
    }

    pub fn reads(&self, column: usize) -> bool {
        self.columns.binary_search(&column).is_ok()
    }

    pub fn skips(&self) -> bool {
        self.columns.len() < self.width
    }

    /// Reads rows until one is not plain, and returns the number of bytes used. It finds the cells of a batch of
    /// rows first, so that each column then has a loop of its own.
    pub fn read(&mut self, text: &[u8], table: &mut Table, line: &mut u32) -> usize {
        let (mut used, mut rows, mut found) = (0, 0, BATCH_ROWS);
        let mut cells = std::mem::take(&mut self.cells);
        cells.resize_with(self.columns.len(), || [[0; 2]; BATCH_ROWS]);
        while found == BATCH_ROWS {
            let find = if self.skips() { Self::find_rows::<true> } else { Self::find_rows::<false> };
            let start = used;
            (used, found) = find(self, text, start, &mut cells);
            // ASCII needs no normalisation, and one check of the batch is much faster than one of each cell.
            let ascii =
                LazyCell::new(|| str::from_utf8(&text[start..used]).ok().filter(|rows| rows.is_ascii()));
            for (cells, &column) in cells.iter().zip(&self.columns).take_while(|_| found > 0) {
                let (column, cells) = (&mut table.columns[column], &cells[..found]);
                match column.many_texts().and_then(|texts| Some((texts, (*ascii)?))) {
                    Some((texts, rows)) => push_texts(texts, rows, start, cells),
                    None => fill(column, text, cells, &mut self.decimals),
                }
            }
            rows += found;
        }
        self.cells = cells;
        if self.skips() && rows > 0 {
            table.columns.iter_mut().for_each(|column| column.skip(rows));
        }
        table.end_rows(*line, rows);
        *line += rows as u32;
        used
    }

    /// Returns the end and the number of the rows that it has found. The loop is compiled twice, so that a file
    /// whose columns are all read pays nothing for skipping.
    #[inline(never)]
    fn find_rows<const SKIPS: bool>(
        &self,
        text: &[u8],
        mut used: usize,
        cells: &mut [Batch],
    ) -> (usize, usize) {
        let stops = Stops::new(self.delimiter);
        for row in 0..BATCH_ROWS {
            let Some(end) = self.find_row::<SKIPS>(text, used, stops, cells, row) else { return (used, row) };
            used = end;
        }
        (used, BATCH_ROWS)
    }

    #[inline(always)]
    fn find_row<const SKIPS: bool>(
        &self,
        text: &[u8],
        start: usize,
        stops: Stops,
        cells: &mut [Batch],
        row: usize,
    ) -> Option<usize> {
        // The line may be a comment, which only the full rules can tell.
        if SKIPS && text[start..].iter().find(|byte| !b" \t\x0c".contains(byte)) == Some(&b'#') {
            return None;
        }
        let (mut at, mut next, mut marks) = (start, 0, stops.marks(text, start));
        let (mut separator, delimiter) = (self.delimiter, self.delimiter);
        for (place, column) in cells.iter_mut().enumerate() {
            if separator != delimiter {
                return None;
            }
            if SKIPS {
                let column = self.columns[place];
                if column > next {
                    at = skip_cells(text, at, column - next, delimiter)
                        .filter(|&end| text[end] == delimiter)?
                        + 1;
                    marks = 0;
                }
                next = column + 1;
            }
            if marks == 0 {
                marks = stops.marks(text, at);
            }
            // A cell without a stop is long, and is taken as an unusual one unless it ends just here.
            let length = marks.trailing_zeros();
            let mut end = at + length as usize;
            (column[row], separator) = ([at as u32, end as u32], *text.get(end)?);
            marks = marks >> 1 >> (length % 64);
            if separator != delimiter && !is_line_end(separator) {
                (column[row], end) = self.unusual_cell(text, at, place == 0)?;
                (separator, marks) = (*text.get(end)?, 0);
            }
            at = end + 1;
        }
        if SKIPS && next < self.width {
            let end =
                skip_cells(text, at, self.width - next, delimiter).filter(|_| separator == delimiter)?;
            (at, separator) = (end + 1, text[end]);
        }
        if separator == b'\r' && *text.get(at)? == b'\n' {
            at += 1;
        }
        let has_content = |column: &Batch| {
            column[row][1] > column[row][0] && text[column[row][1] as usize - 1].is_ascii_alphanumeric()
        };
        let is_like_header = |name: &Vec<u8>| {
            let [from, to] = cells[0][row].map(|place| place as usize);
            name.len() == to - from && name.iter().eq(&text[from..to])
        };
        let is_row = cells.iter().any(has_content) && !self.header_start.as_ref().is_some_and(is_like_header);
        (is_row && is_line_end(separator) && at - start < limits::LINE_BYTES).then_some(at)
    }

    /// Takes a cell that is quoted, or long, or has a stop inside it. Returns its text, and the place after it.
    #[inline(never)]
    fn unusual_cell(&self, text: &[u8], start: usize, is_first: bool) -> Option<(Span, usize)> {
        let quotes = usize::from(text[start] == b'"');
        let (from, plain) = (start + quotes, b' '..=if self.is_decoded { u8::MAX } else { b'~' });
        let is_plain = |byte: u8| plain.contains(&byte) && byte != self.delimiter && byte != b'"';
        let to = from + text[from..].iter().position(|&byte| !is_plain(byte))?;
        let cell = &text[from..to];
        let is_padded = matches!(cell, [b' ' | b'#', ..] | [.., b' ' | b'\\']);
        // A repeated header may have a byte order mark, or spell an accent in another way.
        let is_like_header =
            is_first && !cell.is_ascii() && self.header_start.as_deref() == Some(text_of(cell).as_bytes());
        (!is_padded && !is_like_header && (text[to] == b'"') == (quotes == 1))
            .then_some(([from as u32, to as u32], to + quotes))
    }
}

/// The text of the rows begins at `start`.
#[inline(never)]
fn push_texts(texts: &mut Texts, rows: &str, start: usize, cells: &[Span]) {
    cells.iter().for_each(|&[from, to]| texts.push(&rows[from as usize - start..to as usize - start]));
}

#[inline(never)]
fn fill(column: &mut Column, text: &[u8], cells: &[Span], decimals: &mut Decimals) {
    let cell_of = |&[from, to]: &Span| &text[from as usize..to as usize];
    if !column.holds_plain_numbers() {
        return cells.iter().for_each(|cell| column.push(cell_of(cell)));
    }
    let values = decimals.parse(text, cells);
    if !column.try_extend(values) {
        for (&value, cell) in values.iter().zip(cells) {
            if value.is_nan() { column.push(cell_of(cell)) } else { column.push_number(value) }
        }
    }
}
