//! Other workers read segments of a large text file, each from the start of a line to its first row that is not plain.
//!
//! A segment may have started inside a quoted cell. So it is used only if the text before it ends with a whole record.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::plain_rows::PlainRows;
use crate::input::column::Column;
use crate::input::packed::Packed;
use crate::input::table::Table;

/// The first rows of the file decide the plan. It has their reader, and says which columns hold numbers.
pub fn plan(rows: &PlainRows, table: &Table) -> Vec<u8> {
    let hold_numbers = Vec::from_iter(table.columns.iter().map(Column::holds_plain_numbers));
    postcard::to_allocvec(&(rows, hold_numbers)).expect("a plan can be encoded")
}

#[derive(Serialize, Deserialize)]
pub struct Segment<'a> {
    pub bytes: usize,
    pub rows: usize,
    #[serde(borrow)]
    pub columns: Vec<Packed<'a>>,
}

pub struct SegmentReader {
    rows: PlainRows,
    table: Table,
    pending: Vec<u8>,
    used: usize,
    /// The length of the segment is used once, to reserve memory for the rows.
    length: Option<usize>,
}

impl SegmentReader {
    pub fn new(plan: &[u8], length: usize) -> Self {
        let (rows, hold_numbers): (PlainRows, Vec<bool>) =
            postcard::from_bytes(plan).expect("this module encoded the plan");
        let mut table = Table::new("", "", "line");
        table.columns.extend(hold_numbers.into_iter().map(Column::for_segment));
        for (_, column) in table.columns.iter_mut().enumerate().filter(|(at, _)| !rows.reads(*at)) {
            column.leave_unread(0);
        }
        Self { rows, table, pending: Vec::new(), used: 0, length: Some(length) }
    }

    /// Returns false once a whole line has been met that is not plain.
    pub fn push(&mut self, text: &[u8]) -> bool {
        // A skipped cell may hold any bytes, but the file's decoder must see those that are not ASCII.
        let length = if self.rows.skips() { Encoding::ascii_valid_up_to(text) } else { text.len() };
        self.pending.extend_from_slice(&text[..length]);
        let mut line = self.table.rows as u32;
        let used = self.rows.read(&self.pending, &mut self.table, &mut line);
        self.pending.drain(..used);
        self.used += used;
        if let Some(length) = self.length.take_if(|_| self.table.rows > 5000) {
            self.table.reserve(length as f64 / self.used as f64);
        }
        length == text.len() && !self.pending.contains(&b'\n')
    }

    pub fn finish(self) -> Vec<u8> {
        let columns = self.table.columns.iter().map(Column::packed).collect();
        let bytes: usize = self.table.columns.iter().map(|column| column.bytes() + 16).sum();
        let segment = Segment { bytes: self.used, rows: self.table.rows, columns };
        postcard::to_extend(&segment, Vec::with_capacity(bytes + 4096)).expect("a segment can be encoded")
    }
}
