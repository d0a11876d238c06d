//! A worker that helps to read a file holds a reader of one segment.

use wasm_bindgen::prelude::*;

use crate::input::parse::segment;

#[wasm_bindgen]
pub struct SegmentReader(segment::SegmentReader);

#[wasm_bindgen]
impl SegmentReader {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &[u8], length: usize) -> Self {
        Self(segment::SegmentReader::new(plan, length))
    }

    /// Returns whether the reader can take more text.
    pub fn push(&mut self, text: &[u8]) -> bool {
        self.0.push(text)
    }

    pub fn finish(self) -> Vec<u8> {
        self.0.finish()
    }
}
