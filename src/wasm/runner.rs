//! A worker that resamples holds a runner of replicates.

use wasm_bindgen::prelude::*;

use super::convert::from_js;
use crate::analyses::Question;
use crate::resample::job::ResampleJob;

#[wasm_bindgen]
pub struct ResampleRunner(Box<dyn ResampleJob>);

#[wasm_bindgen]
impl ResampleRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Question")] question: JsValue,
        job: &[u8],
    ) -> Result<Self, JsValue> {
        Ok(Self(from_js::<Question>(question)?.analysis().decoded_job(job)))
    }

    pub fn run(&self, from: u32, to: u32) -> Vec<f64> {
        self.0.run(from..to)
    }
}
