//! This boundary to www/io/readers/containers.ts only converts and delegates.

use containers::{Fault, Field, Layout, Output, Remarks, Request};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn read(bytes: Vec<u8>, file: String, sheet: Option<String>, output: &Sink) -> Result<(), JsValue> {
    let request = &Request { file, sheet, output };
    match containers::is_archive(&bytes) {
        true => containers::read_archive(bytes, request),
        false => containers::read(&bytes[..], bytes.len() as u64, request),
    }
    .map_err(thrown)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct GzipText(containers::GzipText);

#[wasm_bindgen]
impl GzipText {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, chunk: Option<Vec<u8>>, output: &Sink) -> Result<(), JsValue> {
        self.0.push(chunk, output).map_err(thrown)
    }
}

#[wasm_bindgen]
extern "C" {
    pub type Sink;
    #[wasm_bindgen(method, catch)]
    fn begin_text(this: &Sink, bytes: Option<f64>) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn text(this: &Sink, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn begin_sheet(this: &Sink, format: &str, layout: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn rows(this: &Sink, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn begin_fields(this: &Sink, format: &str, fields: JsValue, rows: usize) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn field(this: &Sink, index: usize, numbers: &[f64], texts: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn end_sample(this: &Sink) -> Result<Vec<u32>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn end_trial(this: &Sink) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn remark(this: &Sink, remarks: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn list_sheets(this: &Sink, sheet: &str, sheets: JsValue);
    #[wasm_bindgen(method)]
    fn progress(this: &Sink, share: f64);
}

impl Output for Sink {
    fn begin_text(&self, bytes: Option<f64>) -> Result<(), Fault> {
        self.begin_text(bytes).map_err(caught)
    }

    fn text(&self, bytes: &[u8]) -> Result<(), Fault> {
        self.text(bytes).map_err(caught)
    }

    fn begin_sheet(&self, format: &str, layout: &Layout) -> Result<(), Fault> {
        self.begin_sheet(format, to_js(layout)).map_err(caught)
    }

    fn rows(&self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), Fault> {
        self.rows(lines, numbers, texts).map_err(caught)
    }

    fn begin_fields(&self, format: &str, fields: &[Field], rows: usize) -> Result<(), Fault> {
        self.begin_fields(format, to_js(fields), rows).map_err(caught)
    }

    fn field(&self, index: usize, numbers: &[f64], texts: &str) -> Result<(), Fault> {
        self.field(index, numbers, texts).map_err(caught)
    }

    fn end_sample(&self) -> Result<Vec<u32>, Fault> {
        self.end_sample().map_err(caught)
    }

    fn end_trial(&self) -> Result<bool, Fault> {
        self.end_trial().map_err(caught)
    }

    fn remark(&self, remarks: &Remarks) -> Result<(), Fault> {
        self.remark(to_js(remarks)).map_err(caught)
    }

    fn list_sheets(&self, sheet: &str, sheets: &[String]) {
        self.list_sheets(sheet, to_js(sheets));
    }

    fn progress(&self, share: f64) {
        self.progress(share);
    }
}

fn to_js(value: &(impl serde::Serialize + ?Sized)) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("plain data serialises")
}

fn caught(value: JsValue) -> Fault {
    Fault::Thrown(Box::new(value))
}

fn thrown(fault: Fault) -> JsValue {
    match fault {
        Fault::Refused(refusal) => to_js(&refusal),
        Fault::Damaged(cause) => cause.into(),
        Fault::Thrown(value) => *value.downcast().expect("only the sink's values are thrown"),
    }
}
