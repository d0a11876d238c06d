//! The side of a disposable worker: it runs some of a job's replicates.

use wasm_bindgen::prelude::*;

use crate::report::job::Job;

#[wasm_bindgen]
pub struct Dealer {
    job: Job,
}

#[wasm_bindgen]
impl Dealer {
    #[wasm_bindgen(constructor)]
    pub fn new(job: Vec<u8>) -> Self {
        Self { job: postcard::from_bytes(&job).expect("this module wrote the job") }
    }

    pub fn run(&self, from: u32, to: u32) -> Vec<f64> {
        self.job.run(from..to)
    }
}

/// A job as bytes, with what the page needs to share it out.
#[wasm_bindgen]
pub struct PackedJob {
    bytes: Vec<u8>,
    pub replicates: u32,
    pub effort: f64,
}

impl From<Job> for PackedJob {
    fn from(job: Job) -> Self {
        let bytes = postcard::to_allocvec(&job).expect("plain data serialises");
        Self { bytes, replicates: job.replicates(), effort: job.effort() }
    }
}

#[wasm_bindgen]
impl PackedJob {
    pub fn bytes(&self) -> js_sys::Uint8Array {
        self.bytes.as_slice().into()
    }
}
