//! A loader takes files one after another, each in chunks, and ends as a session.

use serde::Deserialize;

use super::session::Session;
use crate::input::error::{InputError, Result};
use crate::input::heap::make_room;
use crate::input::infer::{gives_result, unread};
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::columnar::{Columnar, Field};
use crate::input::parse::sheet::{Sheet, SheetLayout};
use crate::input::table::{Table, Usage};
use crate::input::warning::Warning;

/// This is what is known of a file before its content arrives. Without `fields` or `sheet`, it is text.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct FileInfo {
    pub name: String,
    pub bytes: Option<f64>,
    /// Only a typed format is named.
    pub format: String,
    pub fields: Option<Vec<Field>>,
    pub sheet: Option<SheetLayout>,
    /// A file that states its rows can be refused before it is read.
    pub rows: f64,
    pub needs: unread::Needs,
}

/// This is what a reader has found out about a file, beyond its cells.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remarks {
    pub warnings: Vec<Warning>,
    pub rival_sheets: Vec<String>,
}

#[derive(Default)]
pub struct Loader {
    /// These are for the table that ends next.
    pub remarks: Remarks,
    tables: Vec<Table>,
    name: String,
    needs: unread::Needs,
    reader: Option<Reader>,
}

#[allow(clippy::large_enum_variant, reason = "a loader has only one reader")]
enum Reader {
    Text(TextReader),
    Columnar(Columnar),
    Sheet(Sheet),
}

const NOT_BEGUN: &str = "no file of that kind was begun";

impl Loader {
    /// Starts a file, and drops any that was started and not ended.
    pub fn begin(&mut self, mut file: FileInfo) -> Result<()> {
        self.name.clone_from(&file.name);
        self.needs = std::mem::take(&mut file.needs);
        make_room(file.bytes.map_or(250.0 * file.rows, |bytes| 5.0 * bytes).min(8e8) as usize);
        self.check_scores(file.rows)?;
        let usage = self.tables.iter().fold(Usage::default(), Usage::plus);
        self.reader = Some(self.placed(reader(file, usage))?);
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        let Some(Reader::Text(reader)) = &mut self.reader else { panic!("{NOT_BEGUN}") };
        reader.push_choosing(bytes, &|sample, rows| unread::choose(sample, rows, &self.needs, &self.tables))
    }

    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        if let Some(Reader::Text(reader)) = &self.reader { reader.segment_plan() } else { None }
    }

    pub fn push_segment(&mut self, segment: &[u8]) -> Result<usize> {
        let Some(Reader::Text(reader)) = &mut self.reader else { panic!("{NOT_BEGUN}") };
        reader.push_segment(segment)
    }

    /// Works on the fields of a typed file.
    pub fn with_fields<T>(&mut self, work: impl FnOnce(&mut Columnar) -> Result<T>) -> Result<T> {
        let Some(Reader::Columnar(reader)) = &mut self.reader else { panic!("{NOT_BEGUN}") };
        let outcome = work(reader);
        self.placed(outcome)
    }

    /// Takes the fields' cells so far as a sample, and returns the fields that need not be read.
    pub fn end_sample(&mut self) -> Result<Vec<u32>> {
        let Some(Reader::Columnar(reader)) = &mut self.reader else { panic!("{NOT_BEGUN}") };
        let unread =
            reader.end_sample(|sample, rows| unread::choose(sample, rows, &self.needs, &self.tables));
        self.placed(unread)
    }

    /// Refuses a file that states more scores than the limit.
    pub fn check_scores(&self, scores: f64) -> Result<()> {
        self.placed(if scores > limits::SCORES as f64 { Err(limits::too_many_scores()) } else { Ok(()) })
    }

    pub fn push_rows(&mut self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<()> {
        let Some(Reader::Sheet(reader)) = &mut self.reader else { panic!("{NOT_BEGUN}") };
        let pushed = reader.push_rows(lines, numbers, texts);
        self.placed(pushed)
    }

    /// Drops the file that was begun, and returns whether it would give a result.
    pub fn end_trial(&mut self) -> bool {
        self.reader.is_some() && self.end().is_ok() && self.tables.pop().is_some_and(gives_result)
    }

    pub fn end(&mut self) -> Result<()> {
        let mut table = match self.reader.take().expect(NOT_BEGUN) {
            Reader::Text(reader) => reader.finish()?,
            Reader::Columnar(reader) => self.placed(reader.finish())?,
            Reader::Sheet(reader) => self.placed(reader.finish())?,
        };
        table.warnings.append(&mut self.remarks.warnings);
        table.rival_sheets = std::mem::take(&mut self.remarks.rival_sheets);
        self.tables.push(table);
        Ok(())
    }

    pub fn finish(self) -> Session {
        Session::of_tables(self.tables)
    }

    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error: InputError| error.within(&self.name))
    }
}

fn reader(file: FileInfo, usage: Usage) -> Result<Reader> {
    Ok(match (file.fields, file.sheet) {
        (Some(fields), _) => {
            Reader::Columnar(Columnar::new(&file.name, &file.format, &fields, file.rows as usize, usage)?)
        }
        (_, Some(layout)) if layout.last_column > limits::COLUMNS => return Err(limits::too_many_columns()),
        (_, Some(layout)) => Reader::Sheet(Sheet::new(&file.name, &file.format, layout, usage)),
        (None, None) => {
            Reader::Text(TextReader::sampling(&file.name, usage, file.bytes.map(|bytes| bytes as u64)))
        }
    })
}
