//! The output is an object of www/io/readers/containers.ts, which passes what is read on to the core.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Output;
    #[wasm_bindgen(method, catch)]
    pub fn begin_text(this: &Output, bytes: Option<f64>) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn text(this: &Output, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn begin_sheet(this: &Output, name: &str, layout: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn rows(this: &Output, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn begin_fields(this: &Output, format: &str, fields: JsValue, rows: usize) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn field(this: &Output, index: usize, numbers: &[f64], texts: &str) -> Result<(), JsValue>;
    /// Takes the fields' cells so far as a sample, and returns the fields that need not be read.
    #[wasm_bindgen(method, catch)]
    pub fn end_sample(this: &Output) -> Result<Vec<u32>, JsValue>;
    /// Drops the table that was begun, and returns whether it would give a result.
    #[wasm_bindgen(method, catch)]
    pub fn end_trial(this: &Output) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn remark(this: &Output, remarks: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub fn list_sheets(this: &Output, sheet: &str, sheets: JsValue);
    #[wasm_bindgen(method)]
    pub fn progress(this: &Output, share: f64);
}

/// The core's type of the same name describes these fields.
#[derive(Serialize)]
pub struct Remarks {
    pub warnings: Vec<Warning>,
    pub rival_sheets: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

/// Joins the first few entries as a sentence does, and counts the others.
pub fn listed(entries: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut entries = Vec::from_iter(entries);
    if entries.len() > SHOWN + 1 {
        let others = entries.drain(SHOWN..).count();
        entries.push(format!("{others} more"));
    }
    match entries.split_last() {
        Some((last, before @ [_, ..])) => format!("{} and {last}", before.join(", ")),
        _ => entries.concat(),
    }
}
