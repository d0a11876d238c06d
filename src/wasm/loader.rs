//! A loader takes files one after another, each in chunks, and ends as a session.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::convert::from_js;
use super::session::Session;
use crate::api;
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::delimited::Converted;
use crate::input::table::{Table, Usage};

/// This is what is known of a file before its text arrives.
#[derive(Default, Deserialize, tsify::Tsify)]
#[serde(default)]
pub struct FileInfo {
    name: String,
    bytes: Option<f64>,
    /// Text that was converted from a workbook or a Parquet file names that format.
    format: Option<String>,
    has_names: bool,
    /// A file that states its size can be refused before it is read.
    columns: usize,
    scores: f64,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Loader {
    tables: Vec<Table>,
    reader: Option<TextReader>,
}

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
        let FileInfo { name, bytes, format, has_names, columns, scores } = from_js(file)?;
        if columns > limits::COLUMNS {
            return Err(limits::too_many_columns().within(&name).into());
        }
        if scores > limits::SCORES as f64 {
            return Err(limits::too_many_scores().within(&name).into());
        }
        let usage = self.tables.iter().fold(Usage::default(), Usage::plus);
        let reader = TextReader::new(&name, usage, format.map(|format| Converted { format, has_names }));
        self.reader.insert(reader).expected_length = bytes.map(|bytes| bytes as u64);
        Ok(())
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.reader.as_mut().ok_or("no file was begun")?.push(bytes)?)
    }

    pub fn end(&mut self) -> Result<(), JsValue> {
        self.tables.push(self.reader.take().ok_or("no file was begun")?.finish()?);
        Ok(())
    }

    pub fn finish(self) -> Session {
        Session(api::session::Session::of_tables(self.tables))
    }
}
