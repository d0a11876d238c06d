//! A loader takes files one after another, each in chunks, and ends as a session.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use super::session::Session;
use crate::api;
use crate::input::error::InputError;
use crate::input::heap::make_room;
use crate::input::infer::{gives_result, unread};
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::columnar::{Columnar, Field};
use crate::input::parse::sheet::{Sheet, SheetLayout};
use crate::input::table::{Table, Usage};
use crate::input::warning::Warning;

/// This is what is known of a file before its content arrives. Without `fields` or `sheet`, it is text.
#[derive(Default, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct FileInfo {
    name: String,
    bytes: Option<f64>,
    /// Only a typed format is named.
    format: String,
    fields: Option<Vec<Field>>,
    sheet: Option<SheetLayout>,
    /// A file that states its rows can be refused before it is read.
    rows: f64,
    needs: unread::Needs,
}

/// This is what a reader has found out about a file, beyond its cells.
#[derive(Default, Deserialize, tsify::Tsify)]
pub struct Remarks {
    warnings: Vec<Warning>,
    rival_sheets: Vec<String>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    remarks: Remarks,
    tables: Vec<Table>,
    name: String,
    needs: unread::Needs,
    reader: Option<Reader>,
}

enum Reader {
    Text(TextReader),
    Columnar(Columnar),
    Sheet(Sheet),
}

const NOT_BEGUN: &str = "no file of that kind was begun";

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a file, and drops any that was started and not ended.
    pub fn begin(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "FileInfo")] file: JsValue,
    ) -> Result<(), JsValue> {
        let mut file: FileInfo = from_js(file)?;
        self.name.clone_from(&file.name);
        self.needs = std::mem::take(&mut file.needs);
        make_room(file.bytes.map_or(100.0 * file.rows, |bytes| 1.7 * bytes).min(2e8) as usize);
        self.check_scores(file.rows)?;
        let usage = self.tables.iter().fold(Usage::default(), Usage::plus);
        self.reader = Some(self.placed(reader(file, usage))?);
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        let Some(Reader::Text(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        Ok(reader
            .push_choosing(bytes, &|sample, rows| unread::choose(sample, rows, &self.needs, &self.tables))?)
    }

    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        if let Some(Reader::Text(reader)) = &self.reader { reader.segment_plan() } else { None }
    }

    pub fn push_segment(&mut self, segment: &[u8]) -> Result<usize, JsValue> {
        let Some(Reader::Text(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        Ok(reader.push_segment(segment)?)
    }

    /// src/input/parse/typed.rs says how `numbers` and `texts` make cells. With `lengths`, the cells are lists.
    /// With `codes`, they are a dictionary.
    pub fn push_field(
        &mut self,
        field: usize,
        mut numbers: Vec<f64>,
        texts: &str,
        lengths: Option<Vec<u32>>,
        codes: Option<Vec<u8>>,
    ) -> Result<(), JsValue> {
        let Some(Reader::Columnar(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        let pushed = match (lengths, codes) {
            (Some(lengths), _) => reader.push_lists(field, &mut numbers, &lengths),
            (_, Some(codes)) => reader.push_codes(field, &mut numbers, texts, &codes),
            _ => reader.push_cells(field, &mut numbers, texts),
        };
        self.placed(pushed)
    }

    /// Takes the fields' cells so far as a sample, and returns the fields that need not be read.
    pub fn end_sample(&mut self) -> Result<Vec<u32>, JsValue> {
        let Some(Reader::Columnar(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        let unread =
            reader.end_sample(|sample, rows| unread::choose(sample, rows, &self.needs, &self.tables));
        self.placed(unread)
    }

    /// Refuses a file that states more scores than the limit.
    pub fn check_scores(&self, scores: f64) -> Result<(), JsValue> {
        self.placed(if scores > limits::SCORES as f64 { Err(limits::too_many_scores()) } else { Ok(()) })
    }

    pub fn push_rows(&mut self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue> {
        let Some(Reader::Sheet(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        let pushed = reader.push_rows(lines, numbers, texts);
        self.placed(pushed)
    }

    /// Keeps the remarks for the table that ends next.
    pub fn remark(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Remarks")] remarks: JsValue,
    ) -> Result<(), JsValue> {
        from_js(remarks).map(|remarks| self.remarks = remarks)
    }

    /// Drops the file that was begun, and returns whether it would give a result.
    pub fn end_trial(&mut self) -> bool {
        self.end().is_ok() && self.tables.pop().is_some_and(gives_result)
    }

    pub fn end(&mut self) -> Result<(), JsValue> {
        let mut table = match self.reader.take().ok_or(NOT_BEGUN)? {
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
        Session(api::session::Session::of_tables(self.tables))
    }

    fn placed<T>(&self, result: Result<T, InputError>) -> Result<T, JsValue> {
        result.map_err(|error| error.within(&self.name).into())
    }
}

fn reader(file: FileInfo, usage: Usage) -> Result<Reader, InputError> {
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
