//! The core's tests. All but the snapshots run natively and, through wasm-bindgen-test, in a browser.

#[cfg(target_arch = "wasm32")]
mod canvas;
mod charts;
mod given;
mod json_files;
mod reading;
mod scikit_learn;
mod slider;
mod sweeps;
mod text_files;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
