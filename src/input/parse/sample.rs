//! The first rows of a large text file are a sample, which shows the columns that need not be read.
//!
//! The sample can end only at fixed places in the text, so the chunk boundaries never change it.

use crate::input::marks;
use crate::input::prelude::*;
use crate::input::table::Unread;

/// A shorter text is read whole.
const LARGE_BYTES: u64 = 8_000_000;
const STEP_BYTES: u64 = 1 << 16;
const ROWS: usize = 1000;
/// A sample of very long rows ends here, however few they are.
const MOST_BYTES: u64 = 1 << 26;

/// This function names the columns to leave unread, given the sample and the number of the file's rows.
pub type Choose<'a> = &'a dyn Fn(Table, usize) -> Unread;

pub struct Sample {
    /// A pipe or a gzip file does not state the length of its text.
    file_bytes: Option<u64>,
    /// The sample may end after this many bytes of decoded text.
    pub next_stop: u64,
}

impl Sample {
    pub fn of_file(file_bytes: Option<u64>) -> Option<Self> {
        let next_stop = if file_bytes.is_some() { STEP_BYTES } else { LARGE_BYTES };
        file_bytes.is_none_or(|bytes| bytes >= LARGE_BYTES).then_some(Self { file_bytes, next_stop })
    }

    /// Takes the table at the stop. It returns whether the sample has ended, and otherwise moves the stop on.
    pub fn stop(&mut self, table: &mut Table, is_utf16: bool, choose: Choose) -> Result<bool> {
        if table.rows < ROWS && self.next_stop < MOST_BYTES {
            self.next_stop += STEP_BYTES;
            return Ok(false);
        }
        let sample_bytes = self.next_stop << u8::from(is_utf16);
        let estimate = |bytes: u64| (table.rows as f64 * bytes as f64 / sample_bytes as f64) as usize;
        let rows = self.file_bytes.map_or(limits::SCORES, estimate);
        let (sample, origins) = table.clone().finish_with_origins()?;
        let names = Vec::from_iter(sample.names().map(String::from));
        let Unread { names: unread, warning } = choose(sample, rows);
        // A mark is known only from all its columns, and a column of vectors must be read to keep its entries.
        let mut needed = marks::marked(&table.columns);
        let read = origins.iter().zip(&names).filter(|(_, name)| !unread.contains(name));
        needed.extend(read.map(|(&at, _)| at));
        needed.extend(origins.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]));
        for &at in origins.iter().filter(|at| !needed.contains(at)) {
            table.columns[at].leave_unread(table.rows);
        }
        table.warnings.extend(warning);
        Ok(true)
    }
}
