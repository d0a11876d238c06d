//! The readers in www/io feed their files to a loader.

use std::io::Read;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use zrip_decode::context::DecompressContext;
use zrip_decode::streaming::FrameDecoder;

use super::convert::from_js;
use super::session::Session;
use crate::api;
use crate::input::parse::indices::indices_of;
use crate::input::parse::typed::texts_of;
use crate::stats::blocks::places_of;

#[wasm_bindgen]
#[derive(Default)]
pub struct Loader(api::loader::Loader, Option<DecompressContext>);

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn begin(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "FileInfo")] file: JsValue,
    ) -> Result<(), JsValue> {
        Ok(self.0.begin(from_js(file)?)?)
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.push(bytes)?)
    }

    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        self.0.segment_plan()
    }

    pub fn push_segment(&mut self, segment: &[u8]) -> Result<usize, JsValue> {
        Ok(self.0.push_segment(segment)?)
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
        Ok(self.0.with_fields(|reader| match (lengths, codes) {
            (Some(lengths), _) => reader.push_lists(field, &mut numbers, &lengths),
            (_, Some(codes)) => reader.push_codes(field, &mut numbers, texts, &codes),
            _ => reader.push_cells(field, &mut numbers, texts),
        })?)
    }

    /// Takes so many texts as Parquet stores them, and returns false if the page has too few.
    pub fn push_texts(
        &mut self,
        field: usize,
        page: &[u8],
        count: usize,
        indices: Option<Vec<u32>>,
    ) -> Result<bool, JsValue> {
        let Some(texts) = texts_of(page, count) else { return Ok(false) };
        self.0.with_fields(|reader| reader.push_texts(field, &texts, indices.as_deref()))?;
        Ok(true)
    }

    /// Returns nothing if the data are damaged, or unpack to more than so many bytes.
    pub fn unpack_zstd(&mut self, packed: &[u8], most: usize) -> Option<Uint8Array> {
        Some((*self.1.get_or_insert_default().decompress_with_limit(packed, most).ok()?).into())
    }

    /// Returns the first bytes that zstd data unpack to, or nothing if the data are damaged.
    pub fn unpack_zstd_start(&self, packed: &[u8], most: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::with_capacity(most);
        FrameDecoder::with_limit(packed, usize::MAX).take(most as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Returns so many of Parquet's indices into a dictionary of this size, or nothing if they are damaged.
    pub fn unpack_indices(&self, packed: &[u8], count: usize, size: u32) -> Option<Vec<u32>> {
        let (&width, runs) = packed.split_first()?;
        indices_of(runs, width.into(), count)
            .filter(|indices| places_of(indices, |&index| index >= size).next().is_none())
    }

    pub fn end_sample(&mut self) -> Result<Vec<u32>, JsValue> {
        Ok(self.0.end_sample()?)
    }

    pub fn check_scores(&self, scores: f64) -> Result<(), JsValue> {
        Ok(self.0.check_scores(scores)?)
    }

    pub fn push_rows(&mut self, lines: &[u32], numbers: &[f64], texts: &str) -> Result<(), JsValue> {
        Ok(self.0.push_rows(lines, numbers, texts)?)
    }

    pub fn remark(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Remarks")] remarks: JsValue,
    ) -> Result<(), JsValue> {
        from_js(remarks).map(|remarks| self.0.remarks = remarks)
    }

    pub fn end_trial(&mut self) -> bool {
        self.0.end_trial()
    }

    pub fn end(&mut self) -> Result<(), JsValue> {
        Ok(self.0.end()?)
    }

    pub fn finish(self) -> Session {
        Session(self.0.finish())
    }
}
