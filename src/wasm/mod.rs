//! This boundary to JavaScript only converts and delegates. An input error is thrown as a plain object.

pub mod canvas;
mod convert;
#[cfg(feature = "full")]
mod hash;
#[cfg(feature = "full")]
mod loader;
#[cfg(feature = "full")]
mod runner;
#[cfg(feature = "full")]
mod segment;
mod session;

use wasm_bindgen::prelude::*;

/// Without this hook, a panic would reach JavaScript as a bare "unreachable".
#[wasm_bindgen]
pub fn throw_on_panic() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Grows the heap by so many bytes. The first touch of fresh memory is slow, so it is best made while idle.
#[wasm_bindgen]
pub fn prepare_heap(bytes: usize) {
    let mut heap = Vec::<u8>::with_capacity(bytes);
    heap.spare_capacity_mut().iter_mut().step_by(4096).for_each(|byte| _ = byte.write(1));
    std::hint::black_box(heap);
}
