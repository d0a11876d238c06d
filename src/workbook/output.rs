//! The output is an object of www/io/readers/workbook.ts, which passes what is read on to the core.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Output;
    #[wasm_bindgen(method, catch)]
    pub fn begin_text(this: &Output, bytes: f64) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn text(this: &Output, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn begin_sheet(this: &Output, name: &str, names: JsValue, layout: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn rows(this: &Output, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub fn progress(this: &Output, share: f64);
}
