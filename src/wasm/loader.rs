//! A loader takes files one after another, each in chunks, and ends as a session.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use super::session::Session;
use crate::api;
use crate::input::error::InputError;
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::columnar::{Columnar, Field};
use crate::input::parse::sheet::{Sheet, SheetLayout};
use crate::input::table::{Table, Usage};

/// This is what is known of a file before its content arrives. Without `fields` or `sheet`, it is text.
#[derive(Default, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct FileInfo {
    name: String,
    bytes: Option<f64>,
    /// Only a typed format is named.
    format: String,
    #[cfg_attr(not(feature = "full"), serde(skip))]
    fields: Option<Vec<Field>>,
    #[cfg_attr(not(feature = "full"), serde(skip))]
    sheet: Option<SheetLayout>,
    /// A file that states its size can be refused before it is read.
    scores: f64,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    tables: Vec<Table>,
    name: String,
    reader: Option<Reader>,
}

enum Reader {
    Text(TextReader),
    Columnar(Columnar),
    Sheet(Sheet),
}

/// The small build leaves out the typed readers, but must have the same exports.
const IS_FULL: bool = cfg!(feature = "full");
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
        let file: FileInfo = from_js(file)?;
        self.name.clone_from(&file.name);
        let usage = self.tables.iter().fold(Usage::default(), Usage::plus);
        self.reader = Some(self.placed(reader(file, usage))?);
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        let Some(Reader::Text(reader)) = &mut self.reader else { return Err(NOT_BEGUN.into()) };
        Ok(reader.push(bytes)?)
    }

    /// src/input/parse/typed.rs says how `numbers` and `texts` make cells. With `lengths`, the cells are lists.
    pub fn push_field(
        &mut self,
        field: usize,
        mut numbers: Vec<f64>,
        texts: &str,
        lengths: Option<Vec<u32>>,
    ) -> Result<(), JsValue> {
        let Some(Reader::Columnar(reader)) = self.reader.as_mut().filter(|_| IS_FULL) else {
            return Err(NOT_BEGUN.into());
        };
        let pushed = match lengths {
            Some(lengths) => reader.push_lists(field, &mut numbers, &lengths),
            None => reader.push_cells(field, &mut numbers, texts),
        };
        self.placed(pushed)
    }

    pub fn push_rows(&mut self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue> {
        let Some(Reader::Sheet(reader)) = self.reader.as_mut().filter(|_| IS_FULL) else {
            return Err(NOT_BEGUN.into());
        };
        let pushed = reader.push_rows(lines, numbers, texts);
        self.placed(pushed)
    }

    pub fn end(&mut self) -> Result<(), JsValue> {
        let table = match self.reader.take().ok_or(NOT_BEGUN)? {
            Reader::Text(reader) => reader.finish()?,
            _ if !IS_FULL => return Err(NOT_BEGUN.into()),
            Reader::Columnar(reader) => self.placed(reader.finish())?,
            Reader::Sheet(reader) => self.placed(reader.finish())?,
        };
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
    if file.scores > limits::SCORES as f64 {
        return Err(limits::too_many_scores());
    }
    if !IS_FULL && !file.format.is_empty() {
        return Err(InputError::new("The code for this format could not be fetched.")
            .advice("Check the connection, or save the file as CSV."));
    }
    Ok(match (file.fields.filter(|_| IS_FULL), file.sheet.filter(|_| IS_FULL)) {
        (Some(fields), _) => Reader::Columnar(Columnar::new(&file.name, &file.format, &fields, usage)?),
        (_, Some(layout)) if layout.last_column > limits::COLUMNS => return Err(limits::too_many_columns()),
        (_, Some(layout)) => Reader::Sheet(Sheet::new(&file.name, &file.format, layout, usage)),
        (None, None) => {
            let mut reader = TextReader::new(&file.name, usage);
            reader.expected_length = file.bytes.map(|bytes| bytes as u64);
            Reader::Text(reader)
        }
    })
}
