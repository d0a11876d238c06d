//! Every file format is read into a table, which has named columns of equal length and each row's location.

use super::column::Column;
use super::error::Result;
use super::names::Name;
use super::unicode::nfc;
use super::warning::Warning;
use super::{limits, marks, vectors};

/// At most this many locations are kept for each reason to skip rows.
pub const PLACES_KEPT: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub name: String,
    /// The format is described for the user, such as "comma-separated text".
    pub format: String,
    /// Only delimited text has a delimiter. A space stands for any run of spaces.
    pub delimiter: Option<u8>,
    pub is_utf16: bool,
    /// The unit is the word for a location in the file: line, row or record.
    pub unit: &'static str,
    pub columns: Vec<Column>,
    pub rows: usize,
    /// A ragged row has the wrong number of cells and is not in the columns. Only the first few are kept.
    pub ragged: Vec<Ragged>,
    pub ragged_count: usize,
    /// These are the first few comments and repeated headers that were passed over below the header.
    pub comments: Vec<u32>,
    pub comment_count: usize,
    pub warnings: Vec<Warning>,
    /// These are the places of the rows of sums or means that were removed from the foot.
    pub totals: Vec<String>,
    /// These sheets of the workbook would each give a result, and the user has picked none.
    pub rival_sheets: Vec<String>,
    /// The table was made of two lists of scores, so its label holds parts of their names.
    pub is_class_lists: bool,
    /// A run is a range of rows on consecutive lines.
    runs: Vec<Run>,
    /// Each part is the first row and the name of one of the files that were combined into this table.
    parts: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
pub struct Ragged {
    pub file: String,
    pub line: u32,
    pub cells: usize,
    pub expected: usize,
    pub text: String,
}

/// These columns of a large file need not be read.
#[derive(Default)]
pub struct Unread {
    pub names: Vec<String>,
    /// The warning names any of them that would have been models.
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    row: u32,
    line: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    scores: usize,
    bytes: usize,
}

impl Usage {
    pub fn plus(self, table: &Table) -> Self {
        let score_columns = table.columns.iter().filter(|column| is_score(column)).count();
        let scores = table.rows.saturating_mul(score_columns.max(1));
        let bytes =
            table.columns.iter().map(Column::bytes).sum::<usize>() + size_of_val(table.runs.as_slice());
        Self { scores: self.scores.saturating_add(scores), bytes: self.bytes.saturating_add(bytes) }
    }

    /// Adds a table that holds only one column of a file. That column may not be a score.
    pub fn plus_column(self, table: &Table) -> Self {
        let whole = self.plus(table);
        let is_score = table.columns.iter().any(Column::holds_plain_numbers);
        if is_score { whole } else { Self { scores: self.scores.max(table.rows), ..whole } }
    }

    pub fn plus_cells(self, column: &Column) -> Self {
        let scores = self.scores.saturating_add(if is_score(column) { column.len() } else { 0 });
        Self { scores, ..self.plus_bytes(column.bytes()) }
    }

    pub fn plus_bytes(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.saturating_add(bytes), ..self }
    }

    pub fn check(self) -> Result<()> {
        if self.scores > limits::SCORES {
            Err(limits::too_many_scores())
        } else if self.bytes > limits::TABLE_BYTES {
            Err(limits::too_much_memory())
        } else {
            Ok(())
        }
    }
}

fn is_score(column: &Column) -> bool {
    column.holds_plain_numbers() && !Name::of(&column.name).is_weight()
}

impl Table {
    pub fn new(name: &str, format: &str, unit: &'static str) -> Self {
        Self { name: name.into(), format: format.into(), unit, ..Self::default() }
    }

    /// Returns a table of the same file, with no columns.
    pub fn emptied(&self) -> Self {
        Self {
            delimiter: self.delimiter,
            is_utf16: self.is_utf16,
            ..Self::new(&self.name, &self.format, self.unit)
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// Returns the column that has exactly this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|own| own == name)
    }

    pub fn has_same_header(&self, other: &Self) -> bool {
        self.names().eq(other.names())
    }

    /// Adds a column. [`Self::finish`] fills in an empty name.
    pub fn add_column(&mut self, name: &str) -> Result<()> {
        if self.columns.len() == limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        self.columns.push(Column::new(nfc(name.trim()).into(), Name::of(name).is_id()));
        Ok(())
    }

    /// Reserves room for `times` the current rows. Gradual growth would copy columns and fragment memory.
    pub fn reserve(&mut self, times: f64) {
        let usage = Usage::default().plus(self);
        let most = (limits::SCORES as f64 / usage.scores as f64)
            .min(limits::TABLE_BYTES as f64 / usage.bytes as f64);
        let rows = (self.rows as f64 * 1.03 * times.min(most)) as usize;
        self.columns.iter_mut().for_each(|column| column.reserve(rows));
    }

    #[inline(always)]
    pub fn end_row(&mut self, line: u32) {
        let row = self.rows as u32;
        if self.runs.last().is_none_or(|run| run.line + (row - run.row) != line) {
            self.runs.push(Run { row, line });
        }
        self.rows += 1;
    }

    /// Ends several rows that are on consecutive lines.
    pub fn end_rows(&mut self, first_line: u32, rows: usize) {
        if rows > 0 {
            self.end_row(first_line);
            self.rows += rows - 1;
        }
    }

    pub fn add_ragged(&mut self, line: u32, cells: usize, text: impl FnOnce() -> String) {
        self.ragged_count += 1;
        if self.ragged.len() < PLACES_KEPT {
            let expected = self.columns.len();
            self.ragged.push(Ragged { file: self.name.clone(), line, cells, expected, text: text() });
        }
    }

    pub fn add_comment(&mut self, line: u32) {
        self.comment_count += 1;
        if self.comments.len() < PLACES_KEPT {
            self.comments.push(line);
        }
    }

    pub fn line(&self, row: usize) -> u32 {
        let run = self.runs[self.runs.partition_point(|run| run.row as usize <= row) - 1];
        run.line + (row as u32 - run.row)
    }

    pub fn place(&self, row: usize) -> String {
        let part = self.parts.iter().rfind(|(first, _)| *first <= row);
        format!("{}, {} {}", part.map_or(&self.name, |(_, name)| name), self.unit, self.line(row))
    }

    /// Returns the first row and the name of each file in this table.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        let parts = self.parts.iter().map(|(first, name)| (*first, name.as_str()));
        parts.chain(self.parts.is_empty().then_some((0, self.name.as_str())))
    }

    pub fn truncate(&mut self, rows: usize) {
        self.columns.iter_mut().for_each(|column| column.truncate(rows));
        self.runs.retain(|run| (run.row as usize) < rows);
        self.rows = rows;
    }

    pub fn append(&mut self, more: Self) {
        if self.parts.is_empty() {
            self.parts.push((0, self.name.clone()));
        }
        self.parts.push((self.rows, more.name.clone()));
        self.columns.iter_mut().zip(&more.columns).for_each(|(column, more)| column.append(more));
        (0..more.rows).for_each(|row| self.end_row(more.line(row)));
        let others = if self.parts.len() == 2 { more.name } else { format!("{} more", self.parts.len() - 1) };
        self.name = format!("{} + {others}", self.parts[0].1);
        self.totals.extend(more.totals);
        self.ragged.extend(more.ragged);
        self.ragged_count += more.ragged_count;
        self.comments.extend(more.comments);
        self.comment_count += more.comment_count;
        self.warnings.extend(more.warnings);
    }

    pub fn finish(self) -> Result<Self> {
        Ok(self.finish_with_origins()?.0)
    }

    /// Also returns, for each column of the finished table, the column that it was made of.
    pub fn finish_with_origins(mut self) -> Result<(Self, Vec<usize>)> {
        let is_blank = |column: &Column| {
            column.unread_head().is_none()
                && column.few_texts().is_some_and(|texts| texts.iter().all(String::is_empty))
        };
        marks::remove(&mut self.columns);
        let (columns, mut origins) = (std::mem::take(&mut self.columns).into_iter().enumerate(), Vec::new());
        let kept = columns.filter(|(_, column)| !(column.name.is_empty() && is_blank(column)));
        for (index, (origin, mut column)) in kept.enumerate() {
            if column.name.is_empty() {
                column.name = format!("column {}", index + 1);
            }
            for mut column in vectors::spread(column) {
                column.name = distinct_name(&column.name, |name| self.position(name).is_some());
                self.columns.push(column);
                origins.push(origin);
            }
            if self.columns.len() > limits::COLUMNS {
                return Err(limits::too_many_columns());
            }
        }
        Ok((self, origins))
    }
}

pub fn distinct_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_string();
    let mut copies = 1;
    while is_taken(&candidate) {
        copies += 1;
        candidate = format!("{name} ({copies})");
    }
    candidate
}
